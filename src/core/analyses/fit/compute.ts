import { t } from '@vscode/l10n';
import { info } from '../../report/notice';
import { whyNot } from '../../settings/compatibility';
import { RESULT_NEEDS } from '../../settings/features';
import { settingsOf } from '../../settings/nesting';
import { isAskedFor } from '../../settings/report-contents';
import type { ModelSpec } from '../../spec/model';
import { preparedOf, type Context } from '../context';
import { basisOf, type FitBasis } from './estimates';
import { fitOf, inferenceKey, inferenceOf } from './fitted';
import type { Result, Stage } from './results/result';
import { RESULTS, type ResultFields } from './results/results';

/** What `logit-lab fit --json` prints. */
export type FitResult = FitBasis & ResultFields & { timings: { read: number; fit: number; evaluate: number } };

export const lackOf = ({ optional, needs = [] }: Result, spec: ModelSpec): string | undefined =>
  whyNot(settingsOf(spec), ...(optional ? RESULT_NEEDS[optional].needs : needs));

export const exportedResults = (spec: ModelSpec): Result[] =>
  RESULTS.filter((result) => (!result.optional || isAskedFor(spec, result.optional)) && !lackOf(result, spec));

export async function withResults(context: Context, spec: ModelSpec, results: readonly Result[]): Promise<FitResult> {
  const began = performance.now();
  await preparedOf(context, spec.design);
  const read = performance.now();
  const fitted = await fitOf(context, spec);
  const inference = await inferenceOf(context, fitted);
  const estimated = performance.now();

  const basis = await basisOf(context, fitted, inference);
  const stage: Stage = {
    context,
    fit: fitted,
    inference,
    basis,
    kept: (kind, compute, also) =>
      context.remember(
        kind,
        [inferenceKey(context, spec), spec.results.termTest, spec.results.exposure, also],
        1,
        ({ job }) => compute(job),
      ),
    notify: (notice) => basis.notices.push(notice),
  };
  const fields: ResultFields = {};
  let isShort = false;
  for (const result of results) {
    const own = await result.compute(stage);
    isShort ||= !own;
    Object.assign(fields, own);
  }
  if (isShort)
    stage.notify(
      info(
        'extras-skipped',
        t('Some tables and curves need a converged fit with finite estimates, and were left out.'),
      ),
    );
  return {
    ...basis,
    ...fields,
    timings: { read: read - began, fit: estimated - read, evaluate: performance.now() - estimated },
  };
}

/** The results that the model's exports include. */
export const fit = (context: Context, spec: ModelSpec): Promise<FitResult> =>
  withResults(context, spec, exportedResults(spec));
