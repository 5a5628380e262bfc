// The pooled model on its completed data sets one after another, which together count as the sample once.
import { joinInto } from '../../math/vectors';
import type { Job } from '../../parallel/job';
import { discrimination, withInterval, type Auc } from '../../stats/discrimination';
import { momentsOfValues } from '../../stats/group-tests';
import { rank } from '../../stats/ranking';
import type { Cases } from '../design/design';
import { linearPredictors } from '../design/linear-predictors';
import type { Fit } from '../fit';
import type { Scored } from '../performance';
import { equationOf } from '../predict';
import { concatenated } from '../resampling/validate';

/** Past this many cases in all, further imputations would not change a figure that is shown. */
const MOST_STACKED = 2e6;

export async function stacked(job: Job, fit: Fit): Promise<Scored & Cases> {
  const { rows } = fit.design;
  const fits = (fit.imputations ?? []).slice(0, Math.max(2, Math.ceil(MOST_STACKED / rows.length)));
  const { estimates } = equationOf(fit);
  const weights = new Float64Array(rows.length).map((_, at) => (fit.design.weights?.[at] ?? 1) / fits.length);
  const parts: Scored[] = [];
  for (const { setup } of fits)
    parts.push({ ...fit.design, weights, eta: await linearPredictors(job, setup.design, estimates) });
  return {
    ...concatenated(parts),
    rows: joinInto(
      new Int32Array(fits.length * rows.length),
      fits.map(() => rows),
    ),
  };
}

/** The stack's AUC, with the variance between the imputations added by Rubin's rules. */
export function pooledAuc({ auc, aucSe }: Auc, { eta: [eta] }: Scored, { outcome }: Cases): Auc {
  const { length } = outcome;
  const values = new Float64Array(eta.length / length).map(
    (_, turn) => discrimination(rank(eta.subarray(turn * length, (turn + 1) * length), outcome)).auc,
  );
  return withInterval(auc, aucSe ** 2 + (1 + 1 / values.length) * momentsOfValues({ values }).variance);
}
