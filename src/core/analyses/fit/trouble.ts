import { t } from '@vscode/l10n';
import { constantColumn, poolRareLevels } from '../../model/coding/learn-coding';
import { classTotals } from '../../model/design/design';
import { type Fit, groupTerms } from '../../model/fit';
import type { PureLevel } from '../../model/solve/separation';
import { info, type Notice, type Remedy, warning } from '../../report/notice';
import type { ModelSpec } from '../../spec/model';
import { sum } from '../../stats/contingency';
import { formatCount, formatFixed, formatNumber, formatPercent, formatValue } from '../../text/format';
import { equation, listed, quoted, quotedList } from '../../text/phrases';
import { fullName, type ParameterName } from '../../model/parameter-names';

const change = (label: string, options: Partial<ModelSpec>, flag: string): Remedy => ({
  label,
  edit: { kind: 'model', change: options },
  flag,
});

/** A level whose rows lack an outcome, in words, and the column that it is a level of. */
function describePureLevel(
  { setup, design }: Fit,
  term: number,
  { group, code, present }: PureLevel,
): { cause: string; column?: string } {
  const { coding, values, columns, outcome } = setup;
  const { factors } = coding.terms[term];
  const [variable, own] = [coding.variables[factors[0].variable], values[factors[0].variable]];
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

export function separationRemedies({ setup: { outcome, spec } }: Pick<Fit, 'setup'>): Remedy[] {
  if (outcome.family !== 'binary') return [];
  const plain = { tutorial: false, step: null, start: null, iterations: null, se: 'model', cluster: null } as const;
  return [
    change(t("Use Firth's correction"), { ...plain, method: 'firth' }, '--method firth'),
    change(
      t('Add a ridge penalty'),
      {
        ...plain,
        method: 'newton',
        lambda: 0.01,
        alpha: 0,
        interval: null,
        with: spec.with.filter((extra) => extra === 'performance'),
      },
      '--alpha 0 --lambda 0.01',
    ),
  ];
}

function separationNotices(fit: Fit, infinite: readonly string[]): Notice[] {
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
  const pools = [...new Set(causes.flatMap(({ column }) => column ?? []))].slice(0, 2).map(poolRareLevels);
  return [warning('separation', message + because, ...separationRemedies(fit), ...pools)];
}

function aliasNotices({ aliased, design, setup, penalty }: Fit, names: readonly ParameterName[]): Notice[] {
  const columns = [...new Set(names.filter((_, j) => aliased[j]).map(({ column }) => column))];
  const isConstant = (column: number): boolean => design.spreads[design.slots[column] - 1]?.deviation === 0;
  const others = columns.filter((column) => !isConstant(column)).map((column) => setup.columns[column].name);
  const notices = columns.filter(isConstant).map((column) => constantColumn(setup.columns[column].name));
  if (others.length === 0 || penalty) return notices;
  return [
    ...notices,
    warning(
      'aliased',
      t(
        'Aliased, and left out: {0}. Each has no rows or is an exact combination of earlier columns, so its own effect cannot be told.',
        quotedList(others),
      ),
    ),
  ];
}

/** Why an ascent missed the maximum, and the change that mends it. */
function diagnoseAscent(
  { setup, trace, design }: Fit,
  { method, standardize, step, stableStep, rounds, isTutorial }: NonNullable<Fit['ascent']>,
): [string, Remedy] {
  const chosen = { step: null, iterations: null, tutorial: isTutorial && method === 'gradient' };
  const oscillates = method === 'gradient' ? step > stableStep : trace.falls > trace.rounds / 4;
  const motion =
    trace.rounds < rounds && oscillates
      ? t('It diverges: the weights grew until they overflowed.')
      : oscillates
        ? t('It oscillates: the step overshoots the maximum, so the weights jump back and forth.')
        : t('It crawls: it was still climbing when the rounds ran out.');
  if (!standardize) {
    const sizes = design.spreads.map(({ mean, deviation }) => Math.hypot(mean, deviation));
    const size = Math.max(1, ...sizes);
    const cause =
      size < 5
        ? ''
        : ` ${t('The values of {0} are around {1}, far larger than the intercept’s 1, so no one step suits every weight.', quoted(setup.columns[design.slots.indexOf(sizes.indexOf(size) + 1)].name), formatValue(Number(size.toPrecision(2))))}`;
    return [
      (method === 'gradient' || rounds > 1
        ? motion
        : t('One pass leaves the weights wherever the last few rows threw them.')) + cause,
      change(t('Scale the columns'), { ...chosen, standardize: true }, '--standardize'),
    ];
  }
  if (isTutorial)
    return [
      motion,
      change(
        t('Use the safe settings'),
        { step: null, iterations: null, start: null, tutorial: false },
        '--no-tutorial',
      ),
    ];
  if (setup.spec.step !== null)
    return [
      motion,
      change(
        t('Choose the step automatically'),
        { step: null },
        `--step ${formatNumber(oscillates ? step / 10 : step * 10, 2)}`,
      ),
    ];
  const more = Math.min(1e6, Math.max(100, 5 * rounds));
  return [motion, change(t('Run {0} rounds', formatCount(more)), { iterations: more }, `--iterations ${more}`)];
}

function convergenceNotices(fit: Fit): Notice[] {
  const { ascent, trace, logLik, setup } = fit;
  if (fit.converged || (ascent && fit.separation)) return [];
  if (!ascent) {
    const message = t(
      'The fit did not converge in {0} steps, so it has no standard errors or p-values. Allow more steps, or look for nearly collinear or nearly separating predictors.',
      trace.rounds,
    );
    return [
      warning(
        'not-converged',
        message,
        ...(setup.spec.iterations === null
          ? separationRemedies(fit)
          : [change(t('Allow more steps'), { iterations: null }, '--iterations 200')]),
      ),
    ];
  }
  const lead = t(
    'The fit did not converge: its log-likelihood is {0} after round {1}, and the maximum is {2}. It has no standard errors or p-values.',
    formatFixed(logLik, 2),
    formatCount(trace.rounds),
    formatFixed(ascent.bestLogLik, 2),
  );
  const [why, remedy] = diagnoseAscent(fit, ascent);
  const newton = change(
    t("Use Newton's method"),
    { method: 'newton', tutorial: false, step: null, start: null, iterations: null, standardize: null },
    '--method newton',
  );
  return [warning('not-converged', `${lead} ${why}`, remedy, newton)];
}

function sampleSizeNotices({ design, aliased, penalty, setup }: Fit): Notice[] {
  const slopes = aliased.length - sum(aliased) - (design.classCount - 1);
  const totals = classTotals(design);
  const least =
    design.family === 'ordinal' ? sum(totals) - Math.max(...totals) : Math.min(...totals) * (design.classCount - 1);
  if (penalty || slopes === 0 || least >= 10 * slopes) return [];
  const message = t(
    'There are only {0} cases of the rarer outcome for each coefficient. With fewer than 10, estimates tend to be too extreme and to predict new data poorly.',
    formatFixed(least / slopes, 1),
  );
  return [
    info('few-events', message, ...(setup.spec.method === 'newton' ? separationRemedies({ setup }).slice(0, 1) : [])),
  ];
}

export function troubleNotices(fit: Fit, names: readonly ParameterName[]): Notice[] {
  const infinite = names.filter((_, j) => fit.separation?.infinite[j]).map(fullName);
  return [
    ...separationNotices(fit, infinite),
    ...convergenceNotices(fit),
    ...aliasNotices(fit, names),
    ...(fit.separation ? [] : sampleSizeNotices(fit)),
  ];
}

/** An accuracy that comes from giving every row the same class is no achievement. */
export function oneClassNotices(
  { setup: { outcome } }: Fit,
  confusionMatrix: readonly number[][],
  accuracy: number,
): Notice[] {
  const predicted = outcome.classes.filter((_, k) => confusionMatrix.some((row) => row[k] > 0));
  if (predicted.length !== 1) return [];
  const who =
    outcome.family === 'binary' && predicted[0] === outcome.classes[0]
      ? t('The model predicts {0} for nobody.', equation(outcome.name, outcome.classes[1]))
      : t('The model predicts {0} for everybody.', equation(outcome.name, predicted[0]));
  return [
    warning(
      'one-class',
      `${who} ${t('Its accuracy of {0} is only the share of rows that have {1}.', formatPercent(accuracy, 2), equation(outcome.name, predicted[0]))}`,
    ),
  ];
}
