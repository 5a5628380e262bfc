import { expOfMinusSize } from '../../math/kernels';
import { type CaseBlock, CERTAIN, type Family, LogSum, type Totals } from './family';

const etaOf = (eta: Float64Array, ofClass: number): number => (ofClass === 0 ? 0 : eta[ofClass - 1]);

function probabilities(eta: Float64Array, into: Float64Array): void {
  let top = 0;
  for (let m = 0; m < eta.length; m++) top = Math.max(top, eta[m]);
  let total = 0;
  for (let k = 0; k <= eta.length; k++) total += into[k] = Math.exp(etaOf(eta, k) - top);
  for (let k = 0; k <= eta.length; k++) into[k] /= total;
}

function raiseTo(tops: Float64Array, values: Float64Array, count: number): void {
  for (let r = 0; r < count; r++) tops[r] += +(values[r] > tops[r]) * (values[r] - tops[r]);
}

/** out = exp(values - tops), which is also added to `sums`. */
function addShares(
  out: Float64Array,
  values: Float64Array,
  tops: Float64Array,
  sums: Float64Array,
  count: number,
): void {
  for (let r = 0; r < count; r++) out[r] = values[r] - tops[r];
  expOfMinusSize(out, count, out);
  for (let r = 0; r < count; r++) sums[r] += out[r];
}

/** Works a class at a time down the whole block, with `score` holding each class's share until the end. */
function derive(
  { count, outcome, weights, eta, score, curvature, spare: [tops, sums], needsCurvature }: CaseBlock,
  totals: Totals,
): void {
  tops.fill(0);
  for (const own of eta) raiseTo(tops, own, count);
  expOfMinusSize(tops, count, sums);
  eta.forEach((own, m) => addShares(score[m], own, tops, sums, count));

  const logs = new LogSum();
  let logLik = 0;
  let correct = 0;
  let worst = 0;
  for (let r = 0; r < count; r++) {
    const weight = weights ? weights[r] : 1;
    const shortfall = tops[r] - +(outcome[r] > 0) * eta[Math.max(0, outcome[r] - 1)][r];
    logLik -= weight * shortfall;
    logs.add(sums[r], weight);
    correct += weight * +(shortfall < 1e-12);
    if (shortfall > worst) worst = shortfall;
    // From here on, `tops` is the weight and `sums` is what turns a share into a probability.
    tops[r] = weight;
    sums[r] = 1 / sums[r];
  }
  totals.logLik += logLik - logs.total;
  totals.correct += correct;
  totals.worst = Math.max(totals.worst, worst);

  for (let a = 0, pair = 0; needsCurvature && a < eta.length; a++) {
    for (let b = 0; b <= a; b++) fillCurvature(curvature[pair++], score[a], score[b], tops, sums, count);
  }
  score.forEach((own, m) => {
    for (let r = 0; r < count; r++) own[r] = tops[r] * (+(outcome[r] === m + 1) - own[r] * sums[r]);
  });
}

function fillCurvature(
  out: Float64Array,
  a: Float64Array,
  b: Float64Array,
  weights: Float64Array,
  factors: Float64Array,
  count: number,
): void {
  const same = +(a === b);
  for (let r = 0; r < count; r++) out[r] = weights[r] * a[r] * factors[r] * (same - b[r] * factors[r]);
}

/** log(P(class k) / P(class 0)) = eta[k - 1]. */
export const multinomial: Family = {
  pairs: (classCount) =>
    Array.from({ length: classCount - 1 }, (_, a) =>
      Array.from({ length: a + 1 }, (_, b): [number, number] => [a, b]),
    ).flat(),
  intercepts: ([reference, ...others]) => others.map((total) => Math.log(total / reference)),
  derive,
  probabilities,
  slope: (_, p, ofClass, predictor) => p[ofClass] * (+(ofClass === predictor + 1) - p[predictor + 1]),
  bend: (_, p, ofClass, a, b) =>
    p[ofClass] *
    ((+(ofClass === a + 1) - p[a + 1]) * (+(ofClass === b + 1) - p[b + 1]) - p[a + 1] * (+(a === b) - p[b + 1])),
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
