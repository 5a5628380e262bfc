import type { Notice } from '../../report/notice';
import type { Report } from '../../report/report';
import { compare, type ComparisonResult } from '../compare/compute';
import { presentComparison } from '../compare/present';
import type { Context } from '../context';
import { crosstab, type CrosstabResult } from '../crosstab/compute';
import { presentCrosstab } from '../crosstab/present';
import { describe, type DescribeResult } from '../describe/compute';
import { presentDescription } from '../describe/present';
import { fit } from '../fit/compute';
import { presentFit } from '../fit/present';
import type { FitResult } from '../fit/result';

export interface RunResult {
  describe: DescribeResult;
  crosstab?: CrosstabResult;
  models: FitResult[];
  comparison?: ComparisonResult;
  notices: Notice[];
}

/** Everything that an analysis has set up. */
export async function run(context: Context): Promise<RunResult> {
  const { analysis } = context;
  const description = await describe(context);
  const table =
    analysis.crosstab.row !== null && analysis.crosstab.column !== null ? await crosstab(context) : undefined;
  const models: FitResult[] = [];
  for (const spec of analysis.models) if (spec.formula.trim() !== '') models.push(await fit(context, spec));
  const comparison = models.length > 1 ? await compare(context) : undefined;
  const notices = [description, table, ...models, comparison].flatMap((part) => part?.notices ?? []);
  return { describe: description, crosstab: table, models, comparison, notices: [...new Set(notices)] };
}

export function presentRun({ describe: description, crosstab: table, models, comparison }: RunResult): Report[] {
  return [
    presentDescription(description),
    ...(table ? [presentCrosstab(table)] : []),
    ...models.map(presentFit),
    ...(comparison ? [presentComparison(comparison)] : []),
  ];
}
