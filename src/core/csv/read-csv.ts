import { t } from '@vscode/l10n';
import { LIMITS } from '../limits';
import type { Job } from '../parallel/job';
import { attemptAsync, Refusal, refuse } from '../report/notice';
import { type ColumnOptions, optionsOf, type Reading } from '../spec/analysis';
import { holdsNumbers, needsSpellings } from './column-type';
import { decimalChooser } from './decimal-mark';
import { withoutFooter } from './footer';
import { type Layout, readLayout } from './layout';
import { missingRuleOf } from './missing';
import { hasFractions } from './numbers';
import { refuseChangedFile } from './parse-range';
import { findRanges, RANGE_BYTES } from './ranges';
import { type Cells, type ColumnPlan, type RawColumn, readCells } from './read-cells';

export interface CsvRequest {
  path: string;
  reading: Reading;
  columns: readonly ColumnOptions[];
  /** Read only the first rows, to show while the rest is read. */
  headOnly?: boolean;
  rangeBytes?: number;
}

export interface Csv extends Cells {
  layout: Layout;
  /** The columns whose decimal mark could not be told for certain. */
  guessedDecimals: number[];
}

const HEAD_BYTES = 2 ** 16;

/** How each column should have been read, now that its cells are known. */
export function planColumns(
  layout: Layout,
  columns: readonly RawColumn[],
  request: CsvRequest,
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

function fitsPlan(raw: RawColumn, plan: ColumnPlan): boolean {
  const markMatters = plan.asNumbers && hasFractions(raw.evidence);
  return raw.asNumbers === plan.asNumbers && (raw.decimal === plan.decimal || !markMatters);
}

/** Every column of the first rows, read as numbers where it can be. */
export async function readHeadColumns(job: Job, layout: Layout): Promise<RawColumn[]> {
  const plans = layout.names.map((_, index) => ({ index, asNumbers: true, decimal: '.' }) as const);
  return (await readCells(job, layout, await findRanges(job, layout, HEAD_BYTES, HEAD_BYTES), plans)).columns;
}

/** A file that changes under the reader can look malformed in any way, so that cause is checked first. */
export async function whileUnchanged<T>(job: Job, path: string, read: () => Promise<T>): Promise<T> {
  const { stamp } = job.files.stat(path);
  const { value, problem } = await attemptAsync(read);
  if (job.files.stat(path).stamp !== stamp) refuseChangedFile();
  if (problem) throw new Refusal(problem);
  return value;
}

async function readWhole(job: Job, request: CsvRequest): Promise<Csv> {
  const layout = readLayout(job.files, request.path, request.reading);
  if (layout.size > LIMITS.fileBytes) {
    refuse(
      'limit',
      t(
        'The file is larger than the limit of {0} GB. Save a sample of its rows, or only the columns that you need.',
        LIMITS.fileBytes / 2 ** 30,
      ),
    );
  }
  return readColumns(job, request.headOnly ? layout : await withoutFooter(job, layout, request.reading), request);
}

export const readCsv = (job: Job, request: CsvRequest): Promise<Csv> =>
  whileUnchanged(job, request.path, () => readWhole(job, request));

async function readColumns(job: Job, layout: Layout, request: CsvRequest): Promise<Csv> {
  // A plan from the first rows only saves time. The whole file has the last word.
  const guesses = planColumns(layout, await readHeadColumns(job, layout), request);
  const ranges = request.headOnly
    ? await findRanges(job, layout, HEAD_BYTES, HEAD_BYTES)
    : await findRanges(job, layout, request.rangeBytes ?? RANGE_BYTES);
  const stage = t('Reading the file');
  const cells = await readCells(job, layout, ranges, guesses, stage);
  if (cells.rowCount === 0 && !request.headOnly)
    refuse('no-rows', t('The file has column names on line {0} but no rows of data below them.', layout.headerLine));

  const plans = planColumns(layout, cells.columns, request);
  const misread = plans.filter((plan) => !fitsPlan(cells.columns[plan.index], plan));
  if (misread.length > 0) {
    for (const column of (await readCells(job, layout, cells.ranges, misread, stage)).columns)
      cells.columns[column.index] = column;
  }
  // Trailing separators make columns with neither a name nor a cell.
  const isPadding = ({ index, texts, evidence }: RawColumn): boolean =>
    layout.headerCells[index] === '' && evidence.numbers === 0 && texts.every((text) => text === '');
  const columns = cells.columns
    .filter((raw) => !isPadding(raw))
    .map((raw) => ({ ...raw, decimal: plans[raw.index].decimal }));
  return {
    ...cells,
    columns,
    layout,
    guessedDecimals: plans.filter(({ isGuess }) => isGuess).map(({ index }) => index),
  };
}
