import { t } from '@vscode/l10n';
import { evenlySpaced } from '../../math/sigmoid';
import { categoryNamed, codingInputs } from '../../model/coding/columns';
import { isKnownAt, variableValues } from '../../model/design/build-design';
import { reportedClasses } from '../../model/outcome';
import { designFor, type Predictor, predictWithIntervals } from '../../model/predict';
import type { Setup } from '../../model/setup';
import { modelRemedy, refuse } from '../../report/notice';
import { valuesAt } from '../../stats/quantiles';
import { asCategory, fewValues, levelCounts, levelsPresent } from '../../table/levels';
import { allRows, type Column, findColumn, rowsWhere } from '../../table/table';
import { formatValue } from '../../text/format';
import { equation, quoted } from '../../text/phrases';
import type { Curves } from './result';

const POINTS = 50;
const MOST_LINES = 12;
const MOST_LEVELS = 60;

/** A predictor's range, and the value that it is held at: its mean, or its commonest level. */
type Axis = { column: Column; typical: number } & (
  { levels: string[] } | { levels?: undefined; grid: number[]; few?: number[] }
);

function axisOf({ prepared, design, coding }: Setup, name: string): Axis {
  const column = findColumn(prepared.table, name);
  if (column.kind === 'category' || categoryNamed(coding, name)) {
    const category = asCategory(column);
    const counts = levelCounts(category, design.rows, design.weights).filter((count) => count > 0);
    return {
      column,
      levels: levelsPresent(category, design.rows),
      typical: counts.indexOf(counts.reduce((a, b) => Math.max(a, b))),
    };
  }
  const values = valuesAt(column.values, design.rows);
  let [total, weight, min, max] = [0, 0, Infinity, -Infinity];
  for (let at = 0; at < values.length; at++) {
    total += values[at] * (design.weights?.[at] ?? 1);
    weight += design.weights?.[at] ?? 1;
    min = Math.min(min, values[at]);
    max = Math.max(max, values[at]);
  }
  return { column, grid: evenlySpaced(min, max, POINTS), few: fewValues(values, MOST_LINES), typical: total / weight };
}

function columnOf({ column, levels }: Axis, cells: readonly number[]): Column {
  const { name } = column;
  if (levels && column.kind !== 'number')
    return { kind: 'category', name, notices: [], levels, codes: Int32Array.from(cells) };
  return {
    kind: column.kind === 'date' ? 'date' : 'number',
    name,
    notices: [],
    values: Float64Array.from(cells, (cell) => (levels ? Number(levels[cell]) : cell)),
  };
}

const labelOf = ({ column, levels }: Axis, value: number): string =>
  equation(column.name, levels ? levels[value] : formatValue(value, 4));

/** Predicted probabilities along one predictor, with the others at typical values. */
export function predictedCurves(setup: Setup, predictor: Predictor, name: string, by: string | null): Curves {
  const inputs = codingInputs(setup.coding);
  const reset = modelRemedy(t('Reset the option'), { curve: null, curveBy: null });
  for (const chosen of [name, by ?? name])
    if (!inputs.includes(chosen))
      refuse('options', t('{0} is not a predictor of this model, so it has no curve.', quoted(chosen)), reset);
  const axes = [...new Set([...inputs, ...(predictor.offset === null ? [] : [predictor.offset])])].map((input) =>
    axisOf(setup, input),
  );
  const [along, across] = [
    axes[inputs.indexOf(name)],
    by === null || by === name ? undefined : axes[inputs.indexOf(by)],
  ];
  const x = along.levels ? along.levels.map((_, at) => at) : along.grid;
  const groups = !across
    ? [NaN]
    : across.levels
      ? across.levels.map((_, at) => at)
      : (across.few ?? [10, 25, 40].map((at) => across.grid[at]));
  const { outcome } = setup;
  const classes = reportedClasses(outcome);
  if (x.length > MOST_LEVELS || (groups.length > 1 && groups.length * classes.length > MOST_LINES))
    refuse(
      'limit',
      t(
        'That would draw more than {0} curves or {1} levels. Choose a column with fewer levels.',
        MOST_LINES,
        MOST_LEVELS,
      ),
      reset,
    );

  const lines = groups.flatMap((group) => {
    const columns = axes.map((axis) =>
      columnOf(axis, axis === along ? x : x.map(() => (axis === across ? group : axis.typical))),
    );
    const table = { rowCount: x.length, lines: new Int32Array(x.length), columns };
    const values = variableValues(predictor.coding, table);
    const rows = rowsWhere(allRows(x.length), (row) => values.every((variable) => isKnownAt(variable, row)));
    const predictions = predictWithIntervals(predictor, designFor(predictor, table, rows, values));
    return classes.map((k) => {
      const figure = (key: 'probability' | 'ciLow' | 'ciHigh'): number[] =>
        x.map((_, at) => predictions[rows.indexOf(at)]?.classes[k][key] ?? NaN);
      const label = [
        ...(across && classes.length === 1 ? [] : [equation(outcome.name, outcome.classes[k])]),
        ...(across ? [labelOf(across, group)] : []),
      ].join(', ');
      return { label, probability: figure('probability'), ciLow: figure('ciLow'), ciHigh: figure('ciHigh') };
    });
  });
  return {
    predictor: name,
    levels: along.levels,
    x,
    lines,
    held: axes.filter((axis) => axis !== along && axis !== across).map((axis) => labelOf(axis, axis.typical)),
  };
}
