import { expOfMinusSize, kernels, roundUp } from '../../math/kernels';
import { CERTAIN, LogSum, type CaseBlock, type Family, type Totals } from './family';

function derive(
  { count, outcome, weights, eta: [eta], score: [score], curvature: [curvature], spare: [ownWeights, room] }: CaseBlock,
  totals: Totals,
): void {
  // The kernels work on pairs, so an odd count gets a last case of no weight.
  const padded = roundUp(count, 2);
  if (weights) ownWeights.set(weights.subarray(0, count));
  else ownWeights.fill(1, 0, count);
  ownWeights.fill(0, count, padded);
  eta.fill(0, count, padded);
  const outcomes = new Uint8Array(room.buffer, room.byteOffset + 32, padded);
  outcomes.set(outcome.subarray(0, count));
  expOfMinusSize(eta, count, curvature);
  const logs = new LogSum();
  if (weights) for (let r = 0; r < count; r++) if (ownWeights[r] !== 0) logs.add(1 + curvature[r], ownWeights[r]);
  kernels().logisticDerivatives(
    eta.byteOffset,
    8 * padded,
    outcomes.byteOffset,
    ownWeights.byteOffset,
    score.byteOffset,
    curvature.byteOffset,
    room.byteOffset,
  );
  totals.logLik -= room[0] + (weights ? logs.total : Math.log(room[3]));
  totals.correct += room[1];
  totals.worst = Math.max(totals.worst, room[2]);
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
