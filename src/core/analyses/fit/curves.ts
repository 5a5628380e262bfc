import { t } from '@vscode/l10n';
import { evenlySpaced } from '../../math/sigmoid';
import { brokenAliases } from '../../model/aliases';
import { categoryNamed, codingInputs, offsetInputs } from '../../model/coding/columns';
import { isKnownAt, variableValues } from '../../model/design/build-design';
import { casesWhere } from '../../model/design/design';
import { columnAtLevels, modelDerivations, standsAlone } from '../../model/inference/focus';
import { reportedClasses } from '../../model/outcome';
import { designFor, predictWithIntervals, type Equation } from '../../model/predict';
import type { Setup } from '../../model/setup';
import type { Job } from '../../parallel/job';
import { deriveAgain, rootsOf, withSources, type Derivations } from '../../prepare/derivations';
import { modelRemedy, refuse, type Remedy } from '../../report/notice';
import type { Alias } from '../../spec/saved-model';
import { valuesAt } from '../../stats/quantiles';
import { levelEquation, levelLabel, measureLabel, type Labels } from '../../table/labels';
import { asCategory, fewValues, levelCounts, levelsPresent } from '../../table/levels';
import {
  allRows,
  findColumn,
  hasGaps,
  isMissingAt,
  rowsWhere,
  withColumn,
  type Column,
  type Table,
} from '../../table/table';
import { formatValue } from '../../text/format';
import { equation, quoted, quotedList } from '../../text/phrases';

export interface Curves {
  predictor: string;
  /** The levels of a category predictor, which `x` indexes. */
  levels?: string[];
  x: number[];
  lines: { label: string; probability: number[]; ciLow: number[]; ciHigh: number[] }[];
  /** The values at which the other predictors were held. */
  held: string[];
}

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
  // The source of a derived column that was filled may itself be missing.
  const { rows, weights } = hasGaps(column)
    ? casesWhere(design, (at) => !isMissingAt(column, design.rows[at]))
    : design;
  const values = valuesAt(column.values, rows);
  let total = 0;
  let weight = 0;
  let min = Infinity;
  let max = -Infinity;
  for (let at = 0; at < values.length; at++) {
    total += values[at] * (weights?.[at] ?? 1);
    weight += weights?.[at] ?? 1;
    min = Math.min(min, values[at]);
    max = Math.max(max, values[at]);
  }
  return { column, grid: evenlySpaced(min, max, POINTS), few: fewValues(values, MOST_LINES), typical: total / weight };
}

function columnOf({ column, levels }: Axis, cells: readonly number[]): Column {
  const { name } = column;
  if (levels) return columnAtLevels(column, levels, Int32Array.from(cells));
  return { kind: column.kind === 'date' ? 'date' : 'number', name, notices: [], values: Float64Array.from(cells) };
}

const labelOf = ({ column, levels }: Axis, value: number, labels: Labels): string =>
  levels
    ? levelEquation(labels, column.name, levels[value])
    : equation(measureLabel(labels, column.name), levelLabel(labels, column.name, formatValue(value, 4)));

/** The derived columns that a curve must work out again: all but those that are plotted, and those that are categories of their own. */
function followedColumns(setup: Setup, chosen: readonly string[], reset: Remedy): Derivations {
  const { coding, prepared } = setup;
  const derivations = modelDerivations(setup);
  const readable = withSources(derivations, codingInputs(coding));
  for (const name of chosen) {
    if (!readable.has(name))
      refuse('options', t('{0} is not a predictor of this model, so it has no curve.', quoted(name)), reset);
    if (derivations.has(name) && !standsAlone(setup, derivations, name))
      refuse(
        'options',
        t(
          '{0} is derived from {1}, which the model also uses, so it cannot change alone. Plot against that.',
          quoted(name),
          quotedList(rootsOf(derivations, [name])),
        ),
        reset,
      );
  }
  const isHeld = (name: string): boolean =>
    findColumn(prepared.table, name).kind === 'category' &&
    standsAlone(setup, derivations, name) &&
    !chosen.some((own) => withSources(derivations, [name]).has(own));
  return new Map([...derivations].filter(([name]) => !chosen.includes(name) && !isHeld(name)));
}

/** Predicted probabilities along one predictor, with the others at typical values and derived columns following them. */
export async function predictedCurves(
  job: Job,
  setup: Setup,
  fitted: Equation,
  cells: readonly Alias[],
  name: string,
  by: string | null,
  labels: Labels,
): Promise<Curves> {
  const reset = modelRemedy(t('Reset the option'), { curve: null, curveBy: null });
  const derivations = followedColumns(setup, by === null ? [name] : [name, by], reset);
  const read = [...codingInputs(setup.coding), ...offsetInputs(setup.coding)];
  const needed = withSources(derivations, read);
  const inputs = [...new Set([...rootsOf(derivations, read), name, by ?? name])];
  const axes = inputs.map((input) => axisOf(setup, input));
  const along = axes[inputs.indexOf(name)];
  const across = by === null ? undefined : axes[inputs.indexOf(by)];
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

  const linesAt = async (group: number): Promise<Curves['lines']> => {
    const columns = axes.map((axis) =>
      columnOf(axis, axis === along ? x : x.map(() => (axis === across ? group : axis.typical))),
    );
    let table: Table = { rowCount: x.length, lines: new Int32Array(x.length), columns };
    for (const [derived, derivation] of derivations)
      if (needed.has(derived)) table = withColumn(table, deriveAgain(table, derived, derivation));
    const values = variableValues(fitted.coding, table);
    const known = rowsWhere(allRows(x.length), (row) => values.every((variable) => isKnownAt(variable, row)));
    const broken = await brokenAliases(job, designFor(fitted, table, known, values), cells);
    const rows = rowsWhere(known, (_, at) => broken[at] === -1);
    const predictions = predictWithIntervals(fitted, designFor(fitted, table, rows, values));
    return classes.map((k) => {
      const figure = (key: 'probability' | 'ciLow' | 'ciHigh'): number[] =>
        x.map((_, at) => predictions[rows.indexOf(at)]?.classes[k][key] ?? NaN);
      const label = [
        ...(across && classes.length === 1 ? [] : [levelEquation(labels, outcome.name, outcome.classes[k])]),
        ...(across ? [labelOf(across, group, labels)] : []),
      ].join(', ');
      return { label, probability: figure('probability'), ciLow: figure('ciLow'), ciHigh: figure('ciHigh') };
    });
  };
  const lines: Curves['lines'] = [];
  for (const group of groups) lines.push(...(await linesAt(group)));
  return {
    predictor: name,
    levels: along.levels,
    x,
    lines,
    held: axes.filter((axis) => axis !== along && axis !== across).map((axis) => labelOf(axis, axis.typical, labels)),
  };
}
