import { t } from '@vscode/l10n';
import { call, columnNamed, columnsIn, writeExpression, type Expression } from '../../language/expression';
import { isColumnFactor, termLabel, type Factor, type Formula, type Term } from '../../language/formula';
import { LIMITS } from '../../limits';
import { evaluate } from '../../prepare/evaluate';
import { info, modelRemedy, refuse, warning, type Notice } from '../../report/notice';
import type { Coding, Variable } from '../../spec/coding';
import type { ModelSpec } from '../../spec/model';
import { repeated, valuesAt } from '../../stats/quantiles';
import { asCategory, isIdLike, levelsPresent, requireLevel } from '../../table/levels';
import { placeOfRow } from '../../table/places';
import { asNumbers, cellText, findColumn, type CategoryColumn, type NumberColumn, type Table } from '../../table/table';
import { formatCount } from '../../text/format';
import { listed, quoted } from '../../text/phrases';
import { asMatchedSets, poolRareLevels, removePredictor } from '../predictor-remedies';
import { placeKnots, splineBasis } from './spline';

export interface Training {
  table: Table;
  rows: Int32Array;
  /** Frequencies by position in `rows`. */
  weights?: Float64Array;
}

export function checkLevelCount(
  name: string,
  count: number,
  { rows, weights }: Pick<Training, 'rows' | 'weights'>,
): void {
  if (!weights && isIdLike(count, rows.length)) {
    const message = t(
      '{0} has {1} different values in {2} rows, so it identifies rows and cannot predict new ones. Leave this ID column out.',
      quoted(name),
      formatCount(count),
      formatCount(rows.length),
    );
    refuse('id-column', message, removePredictor(name), ...(2 * count <= rows.length ? [asMatchedSets(name)] : []));
  }
  if (count > LIMITS.predictorLevels) {
    const message = t(
      '{0} has {1} levels, and the limit for a predictor is {2}. Pool its rare levels, or leave it out.',
      quoted(name),
      formatCount(count),
      formatCount(LIMITS.predictorLevels),
    );
    refuse(
      'limit',
      message,
      poolRareLevels(name),
      removePredictor(name),
      ...(10 * count >= rows.length ? [asMatchedSets(name)] : []),
    );
  }
}

function learnCategory(column: CategoryColumn, training: Training, spec: ModelSpec, notices: Notice[]): Variable {
  const { name } = column;
  const levels = levelsPresent(column, training.rows);
  checkLevelCount(name, levels.length, training);
  const chosen = spec.references.findLast((reference) => reference.column === name);
  const reset = modelRemedy(t('Use {0} as the reference', quoted(levels[0])), {
    references: spec.references.filter((other) => other.column !== name),
  });
  const wanted = chosen ? column.levels[requireLevel(column, chosen.level, reset)] : levels[0];
  const reference = levels.includes(wanted) ? wanted : levels[0];
  if (reference !== wanted)
    notices.push(
      warning(
        'empty-reference',
        t(
          'No row in use has {0} equal to {1}, so the reference level is {2} instead.',
          quoted(name),
          quoted(wanted),
          quoted(reference),
        ),
        reset,
      ),
    );
  if (levels.length === 1) notices.push(constantColumn(name));
  return { kind: 'category', label: name, levels, reference };
}

export function constantColumn(name: string): Notice {
  return warning(
    'constant-column',
    t(
      '{0} has the same value on every row in use, so it says nothing about the outcome and was left out.',
      quoted(name),
    ),
    removePredictor(name),
  );
}

/** An expression's values, once it is known to have one on every training row. */
function definedValues(expression: Expression, label: string, { table, rows }: Training): NumberColumn {
  const column = asNumbers(evaluate(expression, label, { table, checksLevels: true }));
  const undefinedRow = expression.kind === 'column' ? undefined : rows.find((row) => Number.isNaN(column.values[row]));
  if (undefinedRow === undefined) return column;
  const cells = columnsIn(expression).map((name) => `${name} = ${cellText(findColumn(table, name), undefinedRow)}`);
  refuse(
    'undefined-term',
    t(
      '{0} has no finite value on {1}, where {2}. Filter out such rows, or change the term, as in log(x + 1).',
      quoted(label),
      placeOfRow(table, undefinedRow),
      listed(cells),
    ),
  );
}

function learnNumber({ label, expression, knots }: Factor, training: Training, notices: Notice[]): Variable {
  const { rows, weights } = training;
  const column = definedValues(expression, label, training);
  if (column.kind === 'date')
    notices.push(info('date-predictor', t('{0} is a date. It enters the model as a count of days.', quoted(label))));
  if (!knots) return { kind: 'number', label, parts: [{ name: label, expression: writeExpression(expression) }] };
  const values = valuesAt(column.values, rows);
  const places = placeKnots(label, weights ? repeated(values, weights) : values, knots);
  const basis = splineBasis(expression, places);
  return {
    kind: 'number',
    label,
    parts: basis.map((part, at) => ({ name: `${label}[${at + 1}]`, expression: writeExpression(part) })),
    knots: places,
  };
}

/** R's rule: a factor is coded against its reference when the rest of its term lies within an earlier term. */
function needsAllLevels(factor: Factor, term: Term, earlier: readonly Term[]): boolean {
  const rest = term.filter((other) => other !== factor);
  return (
    rest.length > 0 &&
    !earlier.some((before) => rest.every(({ source }) => before.some((other) => other.source === source)))
  );
}

/** The formula's offsets, and the offset column. */
export const offsetsOf = ({ offsets }: Formula, { offset }: ModelSpec): Expression[] =>
  offset === null ? offsets : [...offsets, columnNamed(offset)];

export function learnCoding(
  formula: Formula,
  training: Training,
  spec: ModelSpec,
): { coding: Coding; notices: Notice[] } {
  const notices: Notice[] = [];
  const factors = [...new Map(formula.terms.flat().map((factor) => [factor.source, factor])).values()];
  const variables = factors.map((factor) => {
    const column = isColumnFactor(factor) ? findColumn(training.table, factor.label) : undefined;
    const isCategory = column && (column.kind === 'category' || factor.isCategorical);
    return isCategory
      ? learnCategory(asCategory(column), training, spec, notices)
      : learnNumber(
          factor.isWeighed ? { ...factor, expression: columnNamed(factor.label) } : factor,
          training,
          notices,
        );
  });
  const indexOf = new Map(factors.map(({ source }, at) => [source, at]));
  const terms = formula.terms.map((term, at) => ({
    label: termLabel(term),
    factors: term.map((factor) => ({
      variable: indexOf.get(factor.source) ?? 0,
      allLevels: term.length > 1 && needsAllLevels(factor, term, formula.terms.slice(0, at)),
    })),
  }));
  const offsets = offsetsOf(formula, spec);
  const offset = offsets.length > 0 ? offsets.reduce((total, next) => call('+', total, next)) : undefined;
  if (offset) definedValues(offset, writeExpression(offset), training);
  return { coding: { variables, terms, offset: offset ? writeExpression(offset) : null }, notices };
}
