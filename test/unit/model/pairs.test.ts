// Every pair of options either works, with both of them in force, or is refused with a reason.
import { expect, test } from 'vitest';
import { fit } from '../../../src/core/analyses/fit/compute';
import { fitView, presentFit } from '../../../src/core/analyses/fit/present';
import { savedModelOf } from '../../../src/core/analyses/save/compute';
import { Engine } from '../../../src/core/engine/engine';
import { renderText } from '../../../src/core/render/text';
import { attempt } from '../../../src/core/report/notice';
import { MODEL_VIEWS } from '../../../src/core/report/views';
import { parseModel } from '../../../src/core/scoring/load-model';
import { checkCompatible, resolve, whyNot } from '../../../src/core/settings/compatibility';
import { FEATURES } from '../../../src/core/settings/features';
import { settingsOf, specOf, wantedSettings } from '../../../src/core/settings/nesting';
import { validated, writeJsonFile } from '../../../src/core/spec/json-file';
import { ModelSchema } from '../../../src/core/spec/model';
import { SavedModelSchema } from '../../../src/core/spec/saved-model';
import { DEFAULT_SETTINGS, OPTIONAL_RESULTS } from '../../../src/core/spec/settings';
import { analysisOf, caller, codesOf, fileOf, workers } from '../../support/lab';
import { study } from '../../support/tables.mjs';

const data = fileOf(
  study(240).map((row, at) => ({
    ...row,
    grade: ['low', 'middle', 'high', 'top'].indexOf(row.grade),
    shift: row.dose / 10,
    years: at % 9 === 0 ? '' : row.age,
    year: 2000 + (at % 9),
  })),
);
const engine = new Engine(workers);

const OPTIONS = [
  { family: 'multinomial' },
  { family: 'ordinal' },
  { levels: ['3', '2', '1', '0'] },
  { event: '0' },
  { references: [{ column: 'town', level: 'West' }] },
  { threshold: 0.3 },
  { threshold: 'youden' },
  { missCost: 2, falseAlarmCost: 3 },
  { weights: 'copies' },
  { trials: 'trials' },
  { offset: 'shift' },
  { se: 'hc1' },
  { se: 'cluster', cluster: 'clinic' },
  { surveyWeights: 'dose' },
  { surveyWeights: 'dose', strata: 'smoker', psu: 'clinic', lonelyPsu: 'adjust' },
  { strata: 'smoker' },
  { matched: 'clinic' },
  { formula: '(1 | clinic)' },
  { impute: 3, auxiliary: ['smoker'] },
  { auxiliary: ['dose'] },
  { method: 'firth' },
  { method: 'gradient' },
  { method: 'stochastic' },
  { method: 'stochastic-decay' },
  { tutorial: true, standardize: true },
  { step: 0.005, start: 0.1 },
  { iterations: 400 },
  { standardize: true },
  { lambda: 0.01 },
  { lambda: 'cv' },
  { alpha: 0.5 },
  { lambda: '1se' },
  { select: 'both' },
  { select: 'lasso' },
  { select: 'univariable', selectP: 0.2 },
  { select: 'backward', criterion: 'bic', force: ['town'] },
  { criterion: 'p' },
  {
    bins: [{ column: 'age', cuts: [40, 55], special: [20], groups: null }],
    baseScore: 500,
    baseOdds: 20,
    pdo: 30,
    reasons: 1,
  },
  { bootstrap: 20 },
  { testFraction: 0.3, fitOn: 'training' },
  { markers: ['dose'] },
  { interval: 'profile' },
  { interval: 'wald' },
  { folds: 3 },
  { testFraction: 0.3 },
  { splitGroup: 'clinic' },
  { splitDate: 'year' },
  { seed: 7 },
  { curve: 'age' },
  { curveBy: 'town' },
  { termTest: 'lr' },
  { termTest: 'wald' },
  { at: [{ column: 'age', values: [40] }] },
  { exposure: 'age' },
  { exposure: 'age', subgroups: ['smoker'] },
  { subgroups: ['town'] },
  ...OPTIONAL_RESULTS.map((id) => ({ with: [id] })),
];

const FIELDS = {
  'term-tests': 'termTests',
  margins: 'marginalEffects',
  performance: 'suggestedThresholds',
  'risk-ratios': 'riskRatios',
};

function together(first, second) {
  const settings = { ...DEFAULT_SETTINGS, ...first, ...second, with: [...(first.with ?? []), ...(second.with ?? [])] };
  const outcome = settings.family !== 'binary' ? 'grade' : settings.trials ? 'hits' : 'ill';
  const isWeighed =
    settings.bins.length > 0 &&
    settings.family === 'binary' &&
    !whyNot({ ...settings, formula: `y ~ 1 + ${settings.formula || 1}` }, 'evidence');
  const terms = [
    isWeighed ? 'woe(age) + woe(town)' : 'age + town',
    settings.impute && 'I(years > 40)',
    settings.formula,
  ];
  return { ...settings, formula: `${outcome} ~ ${terms.filter(Boolean).join(' + ')}` };
}

const clash = (first, second) => Object.keys(first).some((key) => key !== 'with' && key in second);

test('the options below cover every setting and every feature', () => {
  const keys = new Set(['name', 'formula', ...OPTIONS.flatMap(Object.keys)]);
  expect([...keys].sort()).toEqual(Object.keys(DEFAULT_SETTINGS).sort());
  expect(FEATURES.filter(({ isOn }) => !OPTIONS.some((own) => isOn(together(own, {}))))).toEqual([]);
});

test.each(OPTIONS.map((option, at) => [option, at]))('%j, with each other option', async (first, at) => {
  for (const second of [{}, ...OPTIONS.slice(at + 1)].filter((other) => !clash(first, other))) {
    const wanted = together(first, second);
    const pair = JSON.stringify([first, second]);
    const spec = specOf(wanted);
    const { applied, conflicts } = resolve(wanted);
    // Whatever is asked for, the spec is valid, holds just what applies, and loses nothing.
    expect(validated(ModelSchema, spec), pair).toEqual(spec);
    expect([settingsOf(spec), wantedSettings(spec)], pair).toEqual([applied, wanted]);

    const { problem } = attempt(() => checkCompatible(wanted));
    if (problem) {
      expect(problem.message, pair).toMatch(/^[A-Z].+: [A-Z].{15,}\.$/);
      expect(resolve({ ...wanted, ...problem.remedies[0].edit.change }).conflicts.length, pair).toBeLessThan(
        conflicts.length,
      );
      continue;
    }
    const context = engine.context(data, analysisOf({ data }), caller);
    const result = await fit(context, spec);
    expect(
      result.notices.filter(({ message }) => message.startsWith('Not applied')),
      pair,
    ).toHaveLength(conflicts.length);
    expect(
      result.coefficients.every(({ estimate }) => Number.isFinite(estimate)),
      pair,
    ).toBe(true);
    expect([!!result.validation, !!result.lambda], pair).toEqual([
      !!(wanted.folds ?? wanted.testFraction ?? wanted.bootstrap),
      !!wanted.lambda && wanted.select !== 'lasso',
    ]);
    expect(result.subgroups?.length ?? 0, pair).toBe(applied.subgroups.length);
    expect([!!result.selection, !!result.markers], pair).toEqual([!!wanted.select, wanted.markers.length > 0]);
    // Only a hold-out has two sets, and a scorecard or a notice stands in for a nomogram.
    const hasNone = {
      sets: !wanted.testFraction,
      nomogram: !!result.scorecard || codesOf(result).includes('no-points') || !result.converged,
    };
    for (const id of wanted.with.filter((own) => !hasNone[own])) expect(result[FIELDS[id] ?? id], pair).toBeDefined();
    // Whatever can predict can be saved, and opened again.
    if (result.converged && !whyNot(applied, 'probabilities')) {
      const saved = parseModel(writeJsonFile(await savedModelOf(context, spec), SavedModelSchema));
      expect(saved.coefficients.at(-1).estimate, pair).toBeCloseTo(result.coefficients.at(-1).estimate, 8);
    }
    const views = [];
    for (const view of MODEL_VIEWS) views.push((await fitView(context, spec, view)).report);
    expect(
      renderText(views, () => []),
      pair,
    ).not.toMatch(/NaN|undefined|\[object/);
    // The screen has every table and chart that an export does.
    const figures = (reports) =>
      reports.flatMap(({ sections }) =>
        sections.flatMap(({ blocks }) => blocks.filter(({ kind }) => kind !== 'notice')),
      );
    expect(figures(views), pair).toEqual(expect.arrayContaining(figures([presentFit(result)])));
  }
});
