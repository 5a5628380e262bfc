import { cholesky } from '../../math/cholesky';
import type { Quadrature } from '../../math/quadrature';
import { sigmoid } from '../../math/sigmoid';
import { plus, scaled, sum, type Vector } from '../../math/vectors';
import { spanOf, type Job, type Task } from '../../parallel/job';
import { pointOf, predictorAt, symmetric, type Grouped, type Share } from '../design/grouped';
import { LogSum } from '../families/family';
import type { Objective } from './objective';

// The likelihood of logit P = x'b + s u, with one standard normal u for each group, by adaptive Gauss-Hermite quadrature
// (Pinheiro and Bates 1995). The last parameter is s. Derivatives are means over u's posterior (Louis 1982).

interface Input {
  groups: Grouped;
  parameters: Vector;
  rule: Quadrature;
  /** Each group's mode of u and its standard deviation there. A pass starts from the last one's, and leaves its own. */
  modes: Vector;
  spreads: Vector;
}

/** The information is `information` less `lost`, which is what not knowing u costs. */
type MixedShare = Share & { lost: Vector };

/** Newton's method on a concave function. A step that leaves the bracket found so far halves it instead. */
function findMode(
  { groups: { outcome, weights }, parameters, modes, spreads }: Input,
  group: number,
  from: number,
  etas: Vector,
): void {
  const sd = parameters[parameters.length - 1];
  let low = -Infinity;
  let high = Infinity;
  for (let turn = 0; turn < 200; turn++) {
    const u = modes[group];
    let slope = -u;
    let curvature = 1;
    for (let r = 0; r < etas.length; r++) {
      const p = sigmoid(etas[r] + sd * u);
      const weight = weights ? weights[from + r] : 1;
      slope += weight * sd * (outcome[from + r] - p);
      curvature += weight * sd * sd * p * (1 - p);
    }
    if (slope > 0) low = u;
    else high = u;
    const next = u + slope / curvature;
    spreads[group] = 1 / Math.sqrt(curvature);
    modes[group] = next >= low && next <= high ? next : (low + high) / 2;
    if (Math.abs(next - u) < 1e-4 * spreads[group]) return;
  }
}

/** into += weight v v', in the lower triangle of a matrix whose rows are `side` long. */
function addSquare(into: Vector, side: number, vector: Vector, start: number, length: number, weight: number): void {
  for (let i = 0; i < length; i++) {
    const own = weight * vector[start + i];
    for (let j = 0; j <= i; j++) into[i * side + j] += own * vector[start + j];
  }
}

function addGroup(input: Input, group: number, share: MixedShare, room: Vector): void {
  const { groups, parameters, rule, modes, spreads } = input;
  const { x, size, outcome, weights, starts } = groups;
  const { gradient, information, lost } = share;
  const from = starts[group];
  const count = starts[group + 1] - from;
  const points = rule.nodes.length;
  const side = size + 1;
  const sd = parameters[size];
  const etas = room.subarray(0, count);
  const chances = room.subarray(count);
  for (let r = 0; r < count; r++) etas[r] = predictorAt(groups, parameters, from + r);
  findMode(input, group, from, etas);

  const us = rule.nodes.map((z) => modes[group] + spreads[group] * z);
  const logs = us.map((u, k) => {
    const sums = new LogSum();
    let wrong = 0;
    for (let r = 0; r < count; r++) {
      const eta = etas[r] + sd * u;
      const tail = Math.exp(-Math.abs(eta));
      const weight = weights ? weights[from + r] : 1;
      chances[r * points + k] = (eta > 0 ? 1 : tail) / (1 + tail);
      wrong += weight * Math.abs(eta) * +(+(eta > 0) !== outcome[from + r]);
      sums.add(1 + tail, weight);
    }
    return rule.logWeights[k] + (rule.nodes[k] ** 2 - u * u) / 2 - wrong - sums.total;
  });
  const most = Math.max(...logs);
  const heights = logs.map((own) => Math.exp(own - most));
  const posterior = scaled(heights, 1 / sum(heights));
  share.value += most + Math.log(sum(heights) * spreads[group]);

  const scores = new Float64Array(points * side);
  for (let r = 0; r < count; r++) {
    const weight = weights ? weights[from + r] : 1;
    const start = (from + r) * size;
    let plain = 0;
    let byU = 0;
    let bySquare = 0;
    for (let k = 0; k < points; k++) {
      const p = chances[r * points + k];
      const residual = weight * (outcome[from + r] - p);
      const curvature = posterior[k] * weight * p * (1 - p);
      for (let j = 0; j < size; j++) scores[k * side + j] += residual * x[start + j];
      scores[k * side + size] += residual * us[k];
      plain += curvature;
      byU += curvature * us[k];
      bySquare += curvature * us[k] * us[k];
    }
    addSquare(information, side, x, start, size, plain);
    for (let j = 0; j < size; j++) information[size * side + j] += byU * x[start + j];
    information[size * side + size] += bySquare;
  }
  for (let j = 0; j < side; j++) {
    let mean = 0;
    for (let k = 0; k < points; k++) mean += posterior[k] * scores[k * side + j];
    for (let k = 0; k < points; k++) scores[k * side + j] -= mean;
    gradient[j] += mean;
  }
  for (let k = 0; k < points; k++) addSquare(lost, side, scores, k * side, side, posterior[k]);
}

export const randomInterceptTask: Task<Input, MixedShare> = {
  name: 'random-intercept',
  run(input, part) {
    const { size, starts, parts } = input.groups;
    const matrix = (): Vector => new Float64Array((size + 1) ** 2);
    const share = { value: 0, gradient: new Float64Array(size + 1), information: matrix(), lost: matrix() };
    const [first, last] = spanOf(part, parts, starts.length - 1);
    let longest = 0;
    for (let group = first; group < last; group++) longest = Math.max(longest, starts[group + 1] - starts[group]);
    const room = new Float64Array(longest * (input.rule.nodes.length + 1));
    for (let group = first; group < last; group++) addGroup(input, group, share, room);
    return share;
  },
};

/** The derivatives are the integral's and not quite its approximation's, so a step may lose this share of the value. */
const SLACK = 1e-5;

export function marginalLikelihood(job: Job, input: Omit<Input, 'parameters'>, fixed: Uint8Array): Objective {
  const size = fixed.length;
  return {
    size,
    informationCost: 0,
    async evaluate(parameters) {
      const shares = await job.map(randomInterceptTask, { ...input, parameters }, input.groups.parts);
      const point = pointOf(parameters, shares);
      const lost = symmetric(shares.map((share) => share.lost).reduce((a, b) => plus(a, b)));
      // Far from the maximum it need not be concave. Counting less of the loss then gives a shorter step uphill.
      const information = [1, 0.9, 0.5]
        .map((part) => plus(point.information, lost, -part))
        .find((own) => cholesky(own, size, fixed).dependent.length === 0);
      return { ...point, information: information ?? point.information, rounding: SLACK * Math.abs(point.value) };
    },
  };
}
