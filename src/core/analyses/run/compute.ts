import { t } from '@vscode/l10n';
import { attemptAsync, Refusal, type Notice } from '../../report/notice';
import type { Report } from '../../report/report';
import type { Analysis } from '../../spec/analysis';
import { compare, type ComparisonResult } from '../compare/compute';
import { presentComparison } from '../compare/present';
import type { Context } from '../context';
import { crosstab, type CrosstabResult } from '../crosstab/compute';
import { presentCrosstab } from '../crosstab/present';
import { describe, type DescribeResult } from '../describe/compute';
import { presentDescription } from '../describe/present';
import { fit, type FitResult } from '../fit/compute';
import { presentFit } from '../fit/present';

export interface RunResult {
  describe: DescribeResult;
  crosstab?: CrosstabResult;
  models: FitResult[];
  comparison?: ComparisonResult;
  notices: Notice[];
}

export function stop(problem: Notice): never {
  throw new Refusal(problem);
}

/** A part that cannot be computed is named to `onProblem`, and left out. */
export async function namedPart<T>(
  name: string,
  compute: () => Promise<T>,
  onProblem: (problem: Notice) => void = stop,
): Promise<T[]> {
  const { value, problem } = await attemptAsync(compute);
  if (problem) onProblem({ ...problem, message: t('{0}: {1}', name, problem.message) });
  return problem ? [] : [value];
}

export const hasCrosstab = ({ crosstab: { row, column } }: Analysis): boolean => row !== null && column !== null;

/** Everything that an analysis has set up. */
export async function run(context: Context): Promise<RunResult> {
  const { analysis } = context;
  const description = await describe(context);
  const [table] = hasCrosstab(analysis) ? await namedPart(t('Crosstab'), () => crosstab(context)) : [];
  const models: FitResult[] = [];
  for (const spec of analysis.models)
    if (spec.formula.trim() !== '') models.push(...(await namedPart(spec.name, () => fit(context, spec))));
  const comparison = models.length > 1 ? await compare(context) : undefined;
  const notices = [description, table, ...models, comparison].flatMap((own) => own?.notices ?? []);
  return { describe: description, crosstab: table, models, comparison, notices: [...new Set(notices)] };
}

export function presentRun({ describe: description, crosstab: table, models, comparison }: RunResult): Report[] {
  return [
    presentDescription(description),
    ...(table ? [presentCrosstab(table)] : []),
    ...models.map((model) => presentFit(model)),
    ...(comparison ? [presentComparison(comparison)] : []),
  ];
}
