import { t } from '@vscode/l10n';
import { holdsNumbers, needsSpellings } from '../cells/column-type';
import { decimalChooser } from '../cells/decimal-mark';
import { missingRuleOf } from '../cells/missing';
import { hasFractions } from '../cells/numbers';
import type { ColumnPlan, RawColumn } from '../cells/raw-column';
import type { Unwanted } from '../cells/skim';
import type { Job } from '../parallel/job';
import { attemptAsync, Refusal, refuse } from '../report/notice';
import { optionsOf, type ColumnOptions, type Reading } from '../spec/analysis';
import { refuseChangedFile } from './refusals';
import type { Cells, Layout, OpenFile, OpenOptions } from './source';
import { openFile } from './sources';

export interface ReadRequest extends OpenOptions {
  path: string;
  reading: Reading;
  columns: readonly ColumnOptions[];
  /** Says of a column's name whether it may go unread. Without it, all are read. */
  unwanted?: (name: string) => Unwanted | undefined;
}

export interface FileCells extends Cells {
  layout: Layout;
  /** The columns whose decimal mark could not be told for certain. */
  guessedDecimals: number[];
  /** The names of unwanted columns that were passed over. */
  unread: string[];
}

/** How each column should have been read, now that its cells are known. */
export function planColumns(
  layout: Layout,
  columns: readonly RawColumn[],
  request: ReadRequest,
): (ColumnPlan & { isGuess: boolean })[] {
  const options = columns.map(({ index }) => optionsOf(request.columns, layout.names[index]));
  const areNumbers = columns.map(
    (raw, at) =>
      options[at].type === 'number' ||
      (options[at].type !== 'date' &&
        holdsNumbers(raw, missingRuleOf(request.reading, options[at]), options[at].mergeSpellings)),
  );
  const choose = decimalChooser(
    columns.filter((_, at) => areNumbers[at]).map(({ evidence }) => evidence),
    layout.delimiter,
  );
  return columns.map((raw, at) => {
    const { index, evidence } = raw;
    const named = options[at].decimal ?? request.reading.decimal;
    const { mark, isGuess } = named ? { mark: named, isGuess: false } : choose(evidence);
    return {
      index,
      asNumbers: areNumbers[at] && !needsSpellings(raw, options[at]),
      decimal: mark,
      isGuess: isGuess && areNumbers[at],
    };
  });
}

function fitsPlan(raw: RawColumn, plan: ColumnPlan, { format }: Layout): boolean {
  // Stored numbers that are kept as text are written with the mark.
  const markMatters = (plan.asNumbers || format !== 'text') && hasFractions(raw.evidence);
  return raw.asNumbers === plan.asNumbers && (raw.decimal === plan.decimal || !markMatters);
}

/** Every column of the first rows, read as numbers where it can be. */
export async function readHeadColumns(file: OpenFile): Promise<RawColumn[]> {
  return (await file.head(file.layout.names.map((_, index) => ({ index, asNumbers: true, decimal: '.' })))).columns;
}

/** A file that changes under the reader can look malformed in any way, so that cause is checked first. */
export async function whileUnchanged<T>(job: Job, path: string, read: () => Promise<T>): Promise<T> {
  const { stamp } = job.files.stat(path);
  const { value, problem } = await attemptAsync(read);
  if (job.files.stat(path).stamp !== stamp) refuseChangedFile();
  if (problem) throw new Refusal(problem);
  return value;
}

async function readColumns(file: OpenFile, request: ReadRequest): Promise<FileCells> {
  const { layout } = file;
  const read = (plans: readonly ColumnPlan[]): Promise<Cells> =>
    request.headOnly ? file.head(plans) : file.all(plans);
  // A plan from the first rows only saves time. The whole file has the last word.
  const guesses = file.plans ?? planColumns(layout, await readHeadColumns(file), request);
  const cells = await read(
    guesses.map((plan) => ({
      ...plan,
      unwanted: plan.asNumbers ? undefined : request.unwanted?.(layout.names[plan.index]),
    })),
  );
  const readAgain = async (plans: readonly ColumnPlan[]): Promise<void> => {
    if (plans.length > 0) for (const column of (await read(plans)).columns) cells.columns[column.index] = column;
  };
  if (cells.rowCount === 0 && !request.headOnly)
    refuse('no-rows', t('The file has column names but no rows of data below them.'));

  await readAgain(guesses.filter(({ index }) => cells.columns[index].skipped === 'needed'));
  const plans = planColumns(layout, cells.columns, request);
  await readAgain(
    plans.filter((plan) => !cells.columns[plan.index].skipped && !fitsPlan(cells.columns[plan.index], plan, layout)),
  );
  // Trailing separators make columns with neither a name nor a cell.
  const isPadding = ({ index, texts, evidence }: RawColumn): boolean =>
    layout.headerCells[index] === '' && evidence.numbers === 0 && texts.every((text) => text === '');
  const columns = cells.columns
    .filter((raw) => !raw.skipped && !isPadding(raw))
    .map((raw) => ({ ...raw, decimal: plans[raw.index].decimal }));
  return {
    ...cells,
    columns,
    layout,
    unread: cells.columns.filter(({ skipped }) => skipped).map(({ index }) => layout.names[index]),
    guessedDecimals: plans.filter(({ isGuess }) => isGuess).map(({ index }) => index),
  };
}

export const readFile = (job: Job, request: ReadRequest): Promise<FileCells> =>
  whileUnchanged(job, request.path, async () =>
    readColumns(await openFile(job, request.path, request.reading, request), request),
  );
