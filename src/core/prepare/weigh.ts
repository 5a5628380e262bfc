import { call, columnNamed, numberLiteral, textLiteral, type Expression } from '../language/expression';
import { sharedFloats } from '../parallel/job';
import { cutsOf, type Bin } from '../spec/bins';
import type { Weighing } from '../spec/steps';
import { findColumn, MISSING_CODE, type Column, type NumberColumn, type Table } from '../table/table';

// Replaces each value of a column by the weight of evidence of its bin.

/** A row's place among the bins, or -1 if it has none. */
export function binIndexer(column: Column, bins: readonly Bin[]): (row: number) => number {
  const missing = bins.findIndex(({ kind }) => kind === 'missing');
  if (column.kind === 'category') {
    const { codes, levels } = column;
    const binOf = new Map(
      bins.flatMap((bin, at) => (bin.kind === 'levels' ? bin.levels.map((level) => [level, at] as const) : [])),
    );
    const byCode = Int32Array.from(levels, (level) => binOf.get(level) ?? -1);
    return (row) => (codes[row] === MISSING_CODE ? missing : byCode[codes[row]]);
  }
  const { values } = column;
  const cuts = Float64Array.from(cutsOf(bins));
  const special = new Map(bins.flatMap((bin, at) => (bin.kind === 'code' ? [[bin.value, at] as const] : [])));
  const hasRanges = bins[0].kind === 'range';
  return (row) => {
    const value = values[row];
    if (Number.isNaN(value)) return missing;
    return (special.size > 0 ? special.get(value) : undefined) ?? (hasRanges ? rangeOf(cuts, value) : -1);
  };
}

/** How many of the rising cuts a value has reached. */
export function rangeOf(cuts: Float64Array, value: number): number {
  let low = 0;
  // Halving with no branch, since the comparisons cannot be foreseen.
  for (let size = cuts.length + 1; size > 1;) {
    const half = size >> 1;
    low += half * +(value >= cuts[low + half - 1]);
    size -= half;
  }
  return low;
}

export function weigh(table: Table, { name, of, bins }: Weighing): NumberColumn {
  const binAt = binIndexer(findColumn(table, of), bins);
  const weights = Float64Array.of(NaN, ...bins.map(({ woe }) => woe));
  const values = sharedFloats(table.rowCount);
  for (let row = 0; row < values.length; row++) values[row] = weights[binAt(row) + 1];
  return { kind: 'number', name, values, notices: [] };
}

/** The same as an expression, for other languages. A value with no bin is divided by 0, which leaves it missing. */
export function weighingExpression({ of, bins }: Weighing): Expression {
  const x = columnNamed(of);
  const all = (name: 'and' | '+', parts: Expression[]): Expression => parts.reduce((a, b) => call(name, a, b));
  const cuts = cutsOf(bins).map(numberLiteral);
  const codes = bins.flatMap((bin) => (bin.kind === 'code' ? numberLiteral(bin.value) : []));
  const isPresent = call('not', call('missing', x));
  const known = bins.flatMap((bin, at) => {
    if (bin.kind === 'missing') return [];
    if (bin.kind !== 'range')
      return {
        bin,
        test: call('in', x, ...(bin.kind === 'code' ? [numberLiteral(bin.value)] : bin.levels.map(textLiteral))),
      };
    const tests = [
      ...(at > 0 ? [call('>=', x, cuts[at - 1])] : []),
      ...(at < cuts.length ? [call('<', x, cuts[at])] : []),
      ...(codes.length > 0 ? [call('not', call('in', x, ...codes))] : []),
    ];
    return { bin, test: tests.length > 0 ? all('and', tests) : isPresent };
  });
  const members = bins.flatMap((bin) => (bin.kind === 'levels' ? bin.levels.map(textLiteral) : []));
  const hasBin = bins[0].kind === 'range' ? isPresent : call('in', x, ...members, ...codes);
  const value = call(
    '/',
    all(
      '+',
      known.map(({ bin, test }) => call('*', numberLiteral(bin.woe), test)),
    ),
    hasBin,
  );
  const missing = bins.find(({ kind }) => kind === 'missing');
  return missing ? call('if', call('missing', x), numberLiteral(missing.woe), value) : value;
}
