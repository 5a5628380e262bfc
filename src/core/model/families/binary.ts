import { expOfMinusSize } from '../../math/kernels';
import { type CaseBlock, CERTAIN, type Family, LogSum, type Totals } from './family';

function derive(
  { count, outcome, weights, eta: [eta], score: [score], curvature: [curvature] }: CaseBlock,
  totals: Totals,
): void {
  let logLik = 0;
  let correct = 0;
  let worst = 0;
  const logs = new LogSum();
  expOfMinusSize(eta, count, curvature);
  for (let r = 0; r < count; r++) {
    const sign = 2 * outcome[r] - 1;
    const margin = sign * eta[r];
    const size = Math.abs(margin);
    const tail = curvature[r];
    const likelier = 1 / (1 + tail);
    const isWrong = +(margin < 0);
    const weight = weights ? weights[r] : 1;
    score[r] = weight * sign * likelier * (isWrong + (1 - isWrong) * tail);
    curvature[r] = weight * tail * likelier * likelier;
    logLik -= weight * isWrong * size;
    correct += weight * +(+(eta[r] > 0) === outcome[r]);
    if (-margin > worst) worst = -margin;
    logs.add(1 + tail, weight);
  }
  totals.logLik += logLik - logs.total;
  totals.correct += correct;
  totals.worst = Math.max(totals.worst, worst);
}

/** P(class 1) = sigmoid(eta). */
export const binary: Family = {
  pairs: () => [[0, 0]],
  intercepts: ([others, events]) => [Math.log(events / others)],
  derive,
  probabilities(eta, into) {
    const tail = Math.exp(-Math.abs(eta[0]));
    const likelier = +(eta[0] > 0);
    into[likelier] = 1 / (1 + tail);
    into[1 - likelier] = tail / (1 + tail);
  },
  slope: (_, probabilities, ofClass) => (2 * ofClass - 1) * probabilities[0] * probabilities[1],
  bend: (_, [rest, event], ofClass) => (2 * ofClass - 1) * rest * event * (rest - event),
  rivals: (outcome) => 1 << (1 - outcome),
  margin: (eta, outcome) => (2 * outcome - 1) * eta[0],
  settle(eta, outcome) {
    eta[0] = (2 * outcome - 1) * CERTAIN;
  },
  escaped: (present) => 0b11 & ~present,
};
