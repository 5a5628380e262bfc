import { t } from '@vscode/l10n';
import { ascendingOrder } from '../../math/order';
import { casesAt } from '../../model/design/design';
import { pickCase } from '../../model/design/linear-predictors';
import { FAMILY } from '../../model/families/families';
import { predictedClass } from '../../model/performance';
import { codedRows } from '../../model/predict';
import { attemptAsync } from '../../report/notice';
import { readFile } from '../../sources/read-file';
import { tableFrom } from '../../sources/read-table';
import type { ModelSpec } from '../../spec/model';
import { compareText } from '../../table/levels';
import type { Origin } from '../../table/places';
import { allRows, cellText, findColumn, isMissingAt, type Column, type Table } from '../../table/table';
import { formatFixed, formatValue, shorten } from '../../text/format';
import { equation } from '../../text/phrases';
import { preparationKey, preparedOf, tableOf, type Context } from '../context';
import { assessmentOf, fitOf, requireTrait } from '../fit/fitted';
import { thresholdOf } from '../fit/thresholds';

export interface PageRequest {
  start: number;
  count: number;
  /** The columns to give cells for, from one up to another. */
  span: [number, number];
  sort?: { column: string; descending: boolean };
}

/** A few rows for a grid. Rows never travel in bulk. */
export interface Page {
  total: number;
  start: number;
  firstColumn: number;
  columns: { name: string; isNumber: boolean }[];
  lines: number[];
  origin: Origin;
  cells: string[][];
}

const MOST_ROWS = 500;
const MOST_CELL_CHARACTERS = 200;

function pageOf(table: Table, rows: Int32Array, { start, count, span }: PageRequest): Page {
  const shown = [...rows.subarray(start, start + Math.min(count, MOST_ROWS))];
  return {
    total: rows.length,
    start,
    firstColumn: span[0],
    columns: table.columns.map(({ name, kind }) => ({ name, isNumber: kind === 'number' })),
    lines: shown.map((row) => table.lines[row]),
    origin: table.origin,
    cells: shown.map((row) =>
      table.columns.slice(...span).map((column) => shorten(cellText(column, row), MOST_CELL_CHARACTERS)),
    ),
  };
}

/** Missing cells come last in either direction. */
function sortedRows(column: Column, rows: Int32Array, descending: boolean): Int32Array {
  let keyOf = (row: number): number => (column.kind === 'category' ? column.codes[row] : column.values[row]);
  // The levels of a column of IDs are in file order until someone asks.
  if (column.kind === 'category' && column.levels.length > 10_000 && !column.ofNumbers) {
    const ranks = new Int32Array(column.levels.length);
    column.levels
      .map((_, code) => code)
      .sort((a, b) => compareText(column.levels[a], column.levels[b]))
      .forEach((code, rank) => (ranks[code] = rank));
    keyOf = (row) => ranks[column.codes[row]];
  }
  const keys = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++)
    keys[at] = isMissingAt(column, rows[at]) ? Number.MAX_VALUE : descending ? -keyOf(rows[at]) : keyOf(rows[at]);
  return ascendingOrder(keys).map((at) => rows[at]);
}

export async function dataRows(context: Context, request: PageRequest): Promise<Page> {
  const read = await tableOf(context);
  const { table, rows } = (await attemptAsync(() => preparedOf(context))).value ?? {
    table: read,
    rows: allRows(read.rowCount),
  };
  const { sort } = request;
  if (!sort || !table.columns.some(({ name }) => name === sort.column)) return pageOf(table, rows, request);
  const order = await context.remember('order', [preparationKey(context.analysis), sort], 1, () =>
    Promise.resolve(sortedRows(findColumn(table, sort.column), rows, sort.descending)),
  );
  return pageOf(table, order, request);
}

/** The first rows, read by themselves so that they can be shown while the rest of a large file is read. */
export async function firstRows({ job, path, analysis: { reading, columns } }: Context): Promise<Page> {
  const table = tableFrom(await readFile(job, { path, reading, columns, headOnly: true }), reading, columns);
  return pageOf(table, allRows(table.rowCount), { start: 0, count: 30, span: [0, 30] });
}

/** The cases of a fit, either dummy-coded or with their predictions. */
export async function modelRows(
  context: Context,
  spec: ModelSpec,
  view: 'coded' | 'predictions',
  { start, count, span }: PageRequest,
): Promise<Page> {
  if (spec.imputation) requireTrait(spec, 'eachRow');
  const fit = await fitOf(context, spec);
  const { design, prepared, columns, outcome } = fit.setup;
  const positions = Int32Array.from(
    { length: Math.max(0, Math.min(count, MOST_ROWS, design.rows.length - start)) },
    (_, at) => start + at,
  );
  const page = {
    total: design.rows.length,
    start,
    firstColumn: span[0],
    lines: Array.from(positions, (at) => prepared.table.lines[design.rows[at]]),
    origin: prepared.table.origin,
  };
  if (view === 'coded') {
    // The tutorial appends its intercept, so it comes last here.
    const last = <T>([first, ...rest]: readonly T[]): T[] => [...rest, first];
    return {
      ...page,
      columns: last(columns).map(({ name }) => ({ name, isNumber: true })),
      cells: codedRows(casesAt(design, positions)).map((row) =>
        last(row)
          .slice(...span)
          .map((value) => formatValue(value, 10)),
      ),
    };
  }
  requireTrait(spec, 'eachRow');
  const { eta } = (await assessmentOf(context, fit)).scored;
  const threshold = await thresholdOf(context, fit);
  const isBinary = outcome.family === 'binary';
  const own = new Float64Array(eta.length);
  const p = new Float64Array(design.classCount);
  const cells = Array.from(positions, (at) => {
    FAMILY[outcome.family].probabilities(pickCase(eta, at, own), p);
    const predicted = predictedClass(outcome.family, own, p, threshold);
    return [
      outcome.classes[design.outcome[at]],
      outcome.classes[predicted],
      ...Array.from(p.subarray(Number(isBinary)), (value) => formatFixed(value, 6)),
      predicted === design.outcome[at] ? '✓' : '✗',
    ].slice(...span);
  });
  const probabilities = outcome.classes
    .slice(Number(isBinary))
    .map((name) => ({ name: `P(${equation(outcome.name, name)})`, isNumber: true }));
  return {
    ...page,
    cells,
    columns: [
      { name: t('Observed'), isNumber: false },
      { name: t('Predicted'), isNumber: false },
      ...probabilities,
      { name: t('Correct'), isNumber: false },
    ],
  };
}
