import { labelsInFile } from '../sources/layout/label-rows';
import type { ReadTable } from '../sources/read-table';
import { blankLabel, type ColumnLabel } from '../spec/analysis';
import { labelEntry, type Labels } from '../table/labels';
import { tableOf, type Context } from './context';

/** The labels in the file, by the names that the columns have in the analysis. */
export function fileLabels({ file, columns }: ReadTable): ColumnLabel[] {
  const found = labelsInFile(file.layout);
  return columns
    .map(({ name }, at) => ({ ...blankLabel(name), ...found[file.columns[at].index] }))
    .filter(({ label, unit }) => label ?? unit);
}

/** The user's labels over the file's.  */
export async function labelsOf(context: Context): Promise<Labels> {
  const { labels, steps } = context.analysis;
  const inFile = { columns: fileLabels(await tableOf(context)) };
  const names = new Set([...inFile.columns, ...labels].map(({ column }) => column));
  const columns = [...names].map((column) => {
    const said = labelEntry({ columns: labels }, column);
    const found = labelEntry(inFile, column);
    return {
      ...(said ?? blankLabel(column)),
      label: said?.label ?? found?.label ?? null,
      unit: said?.unit ?? found?.unit ?? null,
    };
  });
  const scales = columns.flatMap(({ column }) => {
    const per = steps.reduce(
      (product, step) => product * (step.kind === 'rescale' && step.column === column ? step.per : 1),
      1,
    );
    return per === 1 ? [] : { column, per };
  });
  return { columns, scales, isForPrint: context.isForPrint };
}
