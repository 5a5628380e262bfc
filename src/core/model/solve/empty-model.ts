import { sum, type Vector } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { classTotals, type Design } from '../design/design';
import { Likelihood } from './likelihood';
import { maximise } from './newton';
import type { Point } from './objective';

// The model with only intercepts and any offset.

async function fitIntercepts(job: Job, design: Design): Promise<Point> {
  const bare = { ...design, settled: undefined, dense: [], sparse: [], width: 1, slots: new Int32Array(1) };
  const likelihood = new Likelihood(job, bare);
  const fixed = new Uint8Array(likelihood.size);
  return (await maximise(likelihood, await likelihood.evaluate(await likelihood.firstGuess(fixed), true), { fixed }))
    .point;
}

export async function nullLogLik(job: Job, design: Design): Promise<number> {
  if (design.offset) return (await fitIntercepts(job, design)).value;
  const totals = classTotals(design);
  return sum(totals.map((total) => total * Math.log(total / sum(totals))));
}

/** Its estimates as parameters of the full model. */
export async function emptyFit(likelihood: Likelihood): Promise<Vector> {
  const { job, design, map } = likelihood;
  return design.offset ? map.withIntercepts([...(await fitIntercepts(job, design)).parameters]) : likelihood.start();
}
