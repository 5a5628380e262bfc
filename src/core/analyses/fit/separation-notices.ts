import { t } from '@vscode/l10n';
import { groupTerms } from '../../model/estimators/newton';
import { separationRemedies } from '../../model/estimators/remedies';
import { FAMILY } from '../../model/families/families';
import type { Fit } from '../../model/fit';
import type { PureLevel } from '../../model/solve/separation';
import { type Notice, type Remedy, warning } from '../../report/notice';
import { asCategory } from '../../table/levels';
import { findColumn } from '../../table/table';
import { equation, listed, quotedList } from '../../text/phrases';

/** A level whose rows lack an outcome, in words, and the column that it is a level of. */
function describePureLevel(
  { setup, design }: Fit,
  term: number,
  { group, code, present }: PureLevel,
): { cause: string; column?: string } {
  const { coding, values, columns, outcome } = setup;
  const { factors } = coding.terms[term];
  const variable = coding.variables[factors[0].variable];
  const own = values[factors[0].variable];
  const isMainEffect = factors.length === 1 && variable.kind === 'category' && !Array.isArray(own);
  const level = isMainEffect ? variable.levels[own.levelOf[code]] : undefined;
  const rows =
    level === undefined
      ? columns[design.slots.indexOf(design.sparse[group].slotOf[code])].name
      : equation(variable.label, level);
  const named = isMainEffect && level === variable.reference ? t('{0} (the reference level)', rows) : rows;
  const absent = outcome.classes.filter((_, k) => !(present & (1 << k)));
  const only = outcome.classes.filter((name) => !absent.includes(name));
  const cause =
    only.length === 1
      ? t('every row with {0} has {1}', named, equation(outcome.name, only[0]))
      : t('no row with {0} has {1}', named, equation(outcome.name, listed(absent)));
  return { cause, column: isMainEffect ? variable.label : undefined };
}

/** Merges a column's rarest levels until none that lacks a class stands alone, if that leaves it more than one level. */
function poolingRemedy({ setup, design }: Fit, name: string): Remedy[] {
  const { levels, codes } = asCategory(findColumn(setup.prepared.table, name));
  const tallies = levels.map((level) => ({ level, count: 0, present: 0 }));
  design.rows.forEach((row, at) => {
    tallies[codes[row]].count += design.weights?.[at] ?? 1;
    tallies[codes[row]].present |= 1 << design.outcome[at];
  });
  const isPure = (present: number): boolean => FAMILY[design.family].escaped(present, design.classCount) !== 0;
  const used = tallies.filter(({ count }) => count > 0).sort((a, b) => a.count - b.count);
  const pooled = used.filter(({ present }) => isPure(present));
  for (const next of used)
    if (!pooled.includes(next) && isPure(pooled.reduce((all, { present }) => all | present, 0))) pooled.push(next);
  const step = {
    kind: 'merge' as const,
    column: name,
    levels: pooled.map(({ level }) => level),
    into: t('Other'),
    last: true,
  };
  return pooled.length < used.length
    ? [{ label: t('Pool {0}', quotedList(step.levels, 3)), edit: { kind: 'add-step', step } }]
    : [];
}

export function separationNotices(fit: Fit, infinite: readonly string[]): Notice[] {
  if (!fit.separation) return [];
  const terms = groupTerms(fit.setup);
  const causes = fit.separation.pureLevels.map((level) => describePureLevel(fit, terms[level.group], level));
  const because =
    causes.length > 0
      ? ` ${t(
          'The cause: {0}.',
          listed(
            causes.map(({ cause }) => cause),
            5,
          ),
        )}`
      : '';
  const message =
    fit.separation.kind === 'complete'
      ? t(
          'Complete separation: the predictors tell the outcomes apart perfectly, so no coefficient has a finite estimate.',
        )
      : t(
          'Quasi-complete separation: some rows are predicted perfectly, so these terms have no finite estimate: {0}. The others show their limiting values.',
          quotedList(infinite),
        );
  const pools = [...new Set(causes.flatMap(({ column }) => column ?? []))]
    .slice(0, 2)
    .flatMap((column) => poolingRemedy(fit, column));
  return [warning('separation', message + because, ...separationRemedies(fit), ...pools)];
}
