import { type CaseBlock, CERTAIN, type Family, type Totals } from './family';

const etaOf = (eta: Float64Array, ofClass: number): number => (ofClass === 0 ? 0 : eta[ofClass - 1]);

/** Fills the probabilities and returns the log of their common divisor. */
function softmax(eta: Float64Array, into: Float64Array): number {
  let top = 0;
  for (let m = 0; m < eta.length; m++) top = Math.max(top, eta[m]);
  let total = 0;
  for (let k = 0; k <= eta.length; k++) total += into[k] = Math.exp(etaOf(eta, k) - top);
  for (let k = 0; k <= eta.length; k++) into[k] /= total;
  return top + Math.log(total);
}

function derive({ count, outcome, weights, eta, score, curvature }: CaseBlock, totals: Totals): void {
  const own = new Float64Array(eta.length);
  const p = new Float64Array(eta.length + 1);
  for (let r = 0; r < count; r++) {
    for (let m = 0; m < eta.length; m++) own[m] = eta[m][r];
    const loss = softmax(own, p) - etaOf(own, outcome[r]);
    const weight = weights ? weights[r] : 1;
    let isLikeliest = p[0] <= p[outcome[r]];
    for (let a = 0, pair = 0; a < eta.length; a++) {
      const weighted = weight * p[a + 1];
      score[a][r] = weight * +(outcome[r] === a + 1) - weighted;
      for (let b = 0; b < a; b++) curvature[pair++][r] = -weighted * p[b + 1];
      curvature[pair++][r] = weighted * (1 - p[a + 1]);
      isLikeliest &&= p[a + 1] <= p[outcome[r]];
    }
    totals.logLik -= weight * loss;
    totals.correct += weight * +isLikeliest;
    if (loss > totals.worst) totals.worst = loss;
  }
}

/** log(P(class k) / P(class 0)) = eta[k - 1]. */
export const multinomial: Family = {
  pairs: (classCount) =>
    Array.from({ length: classCount - 1 }, (_, a) =>
      Array.from({ length: a + 1 }, (_, b): [number, number] => [a, b]),
    ).flat(),
  intercepts: ([reference, ...others]) => others.map((total) => Math.log(total / reference)),
  derive,
  probabilities: (eta, into) => void softmax(eta, into),
  slope: (_, p, ofClass, predictor) => p[ofClass] * (+(ofClass === predictor + 1) - p[predictor + 1]),
  rivals: (outcome, classCount) => ((1 << classCount) - 1) & ~(1 << outcome),
  margin: (eta, outcome, rival) => etaOf(eta, outcome) - etaOf(eta, rival),
  settle(eta, outcome, rivals) {
    // The reference class has no predictor to lower, so the others rise.
    const lift = rivals & 1 ? CERTAIN - etaOf(eta, outcome) : 0;
    const own = etaOf(eta, outcome) + lift;
    for (let m = 0; m < eta.length; m++) eta[m] = rivals & (2 << m) ? own - CERTAIN : eta[m] + lift;
  },
  escaped: (present, classCount) => ((1 << classCount) - 1) & ~present,
};
