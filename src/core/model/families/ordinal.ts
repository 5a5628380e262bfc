import { logit, sigmoid } from '../../math/sigmoid';
import { sum } from '../../math/vectors';
import { type CaseBlock, CERTAIN, type Family, type Totals } from './family';

/** sigmoid(upper) - sigmoid(lower), as a product that loses nothing when both are near 1. */
const between = (lower: number, upper: number): number => sigmoid(upper) * sigmoid(-lower) * -Math.expm1(lower - upper);

function probabilities(eta: Float64Array, into: Float64Array): void {
  for (let k = 0; k <= eta.length; k++)
    into[k] = between(k === 0 ? -Infinity : eta[k - 1], k === eta.length ? Infinity : eta[k]);
}

/** A case involves only the thresholds on either side of its class. Pairs run (0,0), (1,0), (1,1), (2,1) and so on. */
function derive({ count, outcome, weights, eta, score, curvature }: CaseBlock, totals: Totals): void {
  for (const vector of [...score, ...curvature]) vector.fill(0);
  for (let r = 0; r < count; r++) {
    const k = outcome[r];
    const weight = weights ? weights[r] : 1;
    const lower = k === 0 ? -Infinity : eta[k - 1][r];
    const upper = k === eta.length ? Infinity : eta[k][r];
    // log P = log sigmoid(upper) + log sigmoid(-lower) + log(1 - exp(lower - upper))
    const aboveUpper = sigmoid(-upper);
    const belowLower = sigmoid(lower);
    const gap = 1 / Math.expm1(upper - lower);
    const bend = gap * (1 + gap);
    const probability = between(lower, upper);
    if (k < eta.length) {
      score[k][r] = weight * (aboveUpper + gap);
      curvature[2 * k][r] = weight * (aboveUpper * (1 - aboveUpper) + bend);
    }
    if (k > 0) {
      score[k - 1][r] = -weight * (belowLower + gap);
      curvature[2 * k - 2][r] = weight * (belowLower * (1 - belowLower) + bend);
      if (k < eta.length) curvature[2 * k - 1][r] = -weight * bend;
    }
    const loss = -Math.log(probability);
    totals.logLik -= weight * loss;
    if (loss > totals.worst) totals.worst = loss;
    totals.correct += weight * +(probability > 0.5 || isLikeliest(eta, r, probability));
  }
}

function isLikeliest(eta: readonly Float64Array[], r: number, probability: number): boolean {
  for (let k = 0, below = 0; k <= eta.length; k++) {
    const upTo = k === eta.length ? 1 : sigmoid(eta[k][r]);
    if (upTo - below > probability + 1e-12) return false;
    below = upTo;
  }
  return true;
}

const slope: Family['slope'] = (eta, _, ofClass, predictor) =>
  (+(ofClass === predictor) - +(ofClass === predictor + 1)) * sigmoid(eta[predictor]) * sigmoid(-eta[predictor]);

/** Proportional odds (McCullagh 1980): logit P(class <= j) = eta[j] = threshold[j] - x'b. */
export const ordinal: Family = {
  sharedSlopeSign: -1,
  pairs: (classCount) => Array.from({ length: 2 * classCount - 3 }, (_, at) => [Math.ceil(at / 2), Math.floor(at / 2)]),
  intercepts(totals) {
    const all = sum(totals);
    let reached = 0;
    return totals.slice(0, -1).map((total) => logit((reached += total) / all));
  },
  derive,
  probabilities,
  slope,
  bend: (eta, p, ofClass, a, b) => (a === b ? slope(eta, p, ofClass, a) * (1 - 2 * sigmoid(eta[a])) : 0),
  rivals: (outcome, classCount) => ((5 << outcome) >> 1) & ((1 << classCount) - 1),
  margin: (eta, outcome, rival) => (rival > outcome ? eta[outcome] : -eta[outcome - 1]),
  settle(eta, outcome, rivals) {
    if (rivals & (2 << outcome)) eta.fill(CERTAIN, outcome);
    if (rivals & ((1 << outcome) >> 1)) eta.fill(-CERTAIN, 0, outcome);
  },
  escaped: (present, classCount) => (present === 1 ? 2 : present === 1 << (classCount - 1) ? 1 << (classCount - 2) : 0),
};
