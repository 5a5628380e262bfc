// Odds ratios as the rows of a journal's table. Table 2, the forest plot and the comparison of models share them.
import { t } from '@vscode/l10n';
import { labelOfTerm, plainLabel } from '../../model/coding/term-labels';
import type { PredictorEffects } from '../../model/effects/odds-ratios';
import type { PredictorTests } from '../../model/effects/predictor-tests';
import type { Condition } from '../../model/effects/predictors';
import type { Estimate } from '../../model/inference/wald';
import { ratioFigure, type Cell } from '../../report/figures';
import { intervalOf, type ModelSpec } from '../../spec/model';
import {
  columnLabel,
  headingLabel,
  labelEntry,
  levelEquation,
  levelLabel,
  unitOf,
  type LabelledOutcome,
  type Labels,
} from '../../table/labels';
import { formatCount, formatP, formatValue } from '../../text/format';
import { equation, listed } from '../../text/phrases';

export interface EffectRow {
  /** The same for the same effect in another model. */
  key: string;
  label: string;
  isIndented?: boolean;
  counts?: string;
  isReference?: boolean;
  /** The level of a predictor in an interaction has no odds ratio of its own in this model. */
  isCrude?: boolean;
  estimate?: Estimate;
  /** For a row that holds only a test. */
  p?: number;
}

export const countsText = ({ cases, events }: { cases: number; events?: number }): string =>
  events === undefined ? formatCount(cases) : `${formatCount(events)}/${formatCount(cases)}`;

/** A value of a column, in its own unit even if it was rescaled. */
export function withUnit(labels: Labels, name: string, value: number): string {
  const unit = labelEntry(labels, name)?.unit;
  const per = labels.scales?.find(({ column }) => column === name)?.per ?? 1;
  return unit ? `${formatValue(value * per, 6)} ${unit}` : formatValue(value, 6);
}

export const conditionsText = (labels: Labels, where: readonly Condition[]): string =>
  listed(
    where.map(({ column, value, isLevel }) =>
      isLevel
        ? equation(plainLabel(labels, column), levelLabel(labels, column, value))
        : equation(columnLabel(labels, column), withUnit(labels, column, Number(value))),
    ),
    Infinity,
  );

/** With the change in it that an odds ratio speaks of. */
export function predictorLabel(labels: Labels, { name, shape, knots, doubled }: PredictorEffects): string {
  const unit = unitOf(labels, name);
  if (doubled !== undefined) return t('{0}, per doubling', headingLabel(labels, doubled));
  if (shape === 'curve')
    return knots ? t('{0}, spline', labelOfTerm(labels, name)) : t('{0}, curve', labelOfTerm(labels, name));
  if (shape !== 'slope') return labelOfTerm(labels, name);
  // "per year", and not "per years".
  return unit
    ? t(
        '{0}, per {1}',
        headingLabel(labels, name),
        unit.replace(/^(year|month|week|day|hour|minute|point|visit|pound)s$/, '$1'),
      )
    : labelOfTerm(labels, name);
}

function rowsOfPredictor(
  effects: PredictorEffects,
  labels: Labels,
  total?: string,
  tests?: PredictorTests,
): EffectRow[] {
  const { name, outcome, shape, levels, ratios, moderators } = effects;
  const keyOf = (...parts: unknown[]): string => JSON.stringify([outcome, name, ...parts]);
  const levelText = (level: string): string => levelLabel(labels, name, level);
  const plain = (level?: string): Estimate | undefined =>
    ratios.find((own) => own.level === level && own.where.length === 0)?.estimate;
  const reference = levels.find(({ isReference }) => isReference)?.level ?? '';
  const below: EffectRow[] = [
    ...levels.map((own) => ({
      key: keyOf(own.level),
      label: levelText(own.level),
      counts: countsText(own),
      isReference: own.isReference,
      isCrude: moderators.length > 0,
      estimate: plain(own.level),
    })),
    ...ratios
      .filter(({ where }) => where.length > 0)
      .map(({ level, where, estimate }) => ({
        key: keyOf(level, where),
        label:
          level === undefined
            ? t('Where {0}', conditionsText(labels, where))
            : t('{0} vs {1}, where {2}', levelText(level), levelText(reference), conditionsText(labels, where)),
        estimate,
      })),
    ...(tests?.nonlinear
      ? [{ key: keyOf('', 'non-linear'), label: t('p for non-linearity'), p: tests.nonlinear.p }]
      : []),
    ...(tests?.trend ? [{ key: keyOf('', 'trend'), label: t('p for trend'), p: tests.trend.p }] : []),
    ...(tests?.interactions ?? []).map((test) => ({
      key: keyOf('', 'with', test.with),
      label: t('p for interaction with {0}', plainLabel(labels, test.with)),
      p: test.p,
    })),
  ];
  const head = {
    key: keyOf(),
    label: predictorLabel(labels, effects),
    counts: levels.length > 0 ? undefined : total,
    estimate: shape === 'slope' && moderators.length === 0 ? plain() : undefined,
    p: tests?.overall?.p,
  };
  return [head, ...below.map((row) => ({ ...row, isIndented: true }))];
}

export interface EffectsLook extends LabelledOutcome {
  /** The events and cases of the whole model. */
  total?: string;
  tests?: readonly PredictorTests[];
}

/** Under a heading for each class, where there are several. */
export function effectRows(
  all: readonly PredictorEffects[],
  { labels, outcome, levels, total, tests }: EffectsLook,
): EffectRow[] {
  return all.flatMap((effects, at) => [
    ...(effects.outcome !== undefined && effects.outcome !== all[at - 1]?.outcome
      ? [
          {
            key: effects.outcome,
            label: t(
              '{0} vs {1}',
              levelEquation(labels, outcome, effects.outcome),
              levelLabel(labels, outcome, levels[0]),
            ),
          },
        ]
      : []),
    ...rowsOfPredictor(
      effects,
      labels,
      total,
      tests?.find(({ name }) => name === effects.name),
    ),
  ]);
}

/** An odds ratio with its interval, and its p-value. */
export function effectCells(row: EffectRow | undefined): [Cell, string] {
  if (row?.isCrude) return ['', ''];
  if (row?.isReference) return [t('Reference'), ''];
  if (!row?.estimate) return ['', row?.p === undefined ? '' : formatP(row.p)];
  return Number.isNaN(row.estimate.estimate)
    ? [t('Not estimable'), '']
    : [ratioFigure(row.estimate), formatP(row.estimate.p)];
}

/** What a reader needs to know of the rows that are not plain odds ratios. */
export function effectNotes(all: readonly PredictorEffects[], labels: Labels, spec: ModelSpec): string[] {
  const first = all.filter(({ outcome }) => outcome === all[0].outcome);
  const isCrossed = first.some(({ moderators }) => moderators.length > 0);
  const unlisted = first.filter(
    ({ shape, ratios, moderators }) => shape !== 'curve' && moderators.length > 0 && ratios.length === 0,
  );
  return [
    ...(first.some(({ shape }) => shape === 'curve')
      ? [t('A spline or other curve has no single odds ratio; its p-value is for all its terms together.')]
      : []),
    ...(isCrossed
      ? [
          t(
            'The adjusted odds ratio of a predictor in an interaction is given at stated values of the other predictor.',
          ),
        ]
      : []),
    ...(isCrossed && intervalOf(spec) === 'profile' ? [t('Those that combine coefficients have Wald intervals.')] : []),
    ...unlisted.map(({ name }) =>
      t('{0} interacts with too many combinations of values to list.', labelOfTerm(labels, name)),
    ),
  ];
}
