import { expect, test } from 'vitest';
import { labelsOf } from '../../src/core/analyses/labels';
import { predictCase } from '../../src/core/analyses/predict/compute';
import { presentCase } from '../../src/core/analyses/predict/present';
import { presentRun, run } from '../../src/core/analyses/run/compute';
import { training } from '../../src/core/analyses/training/compute';
import { presentFrame } from '../../src/core/analyses/training/present';
import { applyEdit } from '../../src/core/editing/apply-edit';
import { OPTIONAL_RESULTS } from '../../src/core/spec/settings';
import { measureLabel } from '../../src/core/table/labels';
import { analysisOf, contextOf } from '../support/lab';
import { study, toCsv } from '../support/tables.mjs';

const rows = study(300).map(({ ill, age, dose, town, smoker }) => ({
  zout: ill,
  zage: age,
  zdose: dose,
  ztown: `z${town}`,
  zsex: smoker === 'yes' ? 1 : 2,
}));
const codes = (labels) => Object.entries(labels).map(([code, label]) => ({ code, label }));
const labels = [
  { column: 'zout', label: 'Illness', codes: codes({ 0: 'Well', 1: 'Ill' }) },
  { column: 'zage', label: 'Age', unit: 'years' },
  { column: 'zdose', label: 'Dose', unit: 'mg' },
  { column: 'ztown', label: 'Town', codes: codes({ zEast: 'East', zNorth: 'North', zWest: 'West' }) },
  { column: 'zsex', label: 'Sex', codes: codes({ 1: 'Male', 2: 'Female' }) },
];
const shownIn = (reports) =>
  JSON.stringify(
    reports.flatMap(({ sections }) =>
      sections.flatMap(({ blocks }) => blocks.filter(({ kind, id }) => kind !== 'notice' && id !== 'criteria')),
    ),
    (key, value) => (key === 'id' || key === 'key' ? undefined : value),
  );

test('no table or chart shows a name or a code that has a label', async () => {
  const formula = 'zout ~ rcs(zage, 3) + log(zdose) * C(zsex) + ztown';
  const context = contextOf(rows, {
    labels,
    describe: { by: 'ztown', correlations: true },
    crosstab: { row: 'zout', column: 'zsex' },
    models: [
      { formula, with: [...OPTIONAL_RESULTS], curve: 'zage', curveBy: 'zsex' },
      { name: 'b', formula: 'zout ~ zage + ztown', lambda: 0.01 },
      { name: 'c', formula: 'ztown ~ zage + C(zsex)', family: 'multinomial', with: ['tables', 'margins'] },
    ],
  });
  const [spec] = context.analysis.models;
  const trained = await training(context, spec, { overlays: [] });
  const shown = shownIn([
    ...presentRun(await run(context)),
    presentCase(await predictCase(context, spec, [])),
    presentFrame(trained, { round: 1, clock: 'rounds' }),
  ]);
  expect(shown.match(/.{0,40}\bz(?:out|age|dose|town|sex|East|North|West).{0,20}/g)).toBeNull();
  for (const text of ['log(Dose) × Sex: Female', 'Age (years)', 'Illness = Ill', 'Predicted Well'])
    expect(shown).toContain(text);
});

test('a label follows a rename, and a unit follows rescaling', async () => {
  const renamed = applyEdit(analysisOf({ labels }), { kind: 'rename', from: 'zage', to: 'age', source: 'zage' }, 0);
  const context = contextOf(rows, {
    columns: renamed.columns,
    labels: renamed.labels,
    steps: [{ kind: 'rescale', column: 'age', per: 10 }],
  });
  expect(measureLabel(await labelsOf(context), 'age')).toBe('Age (10 years)');
});

test("the file's labels are taken unless they say nothing, and the user's come first", async () => {
  const [header, ...body] = toCsv(rows).split('\n');
  const text = [header, 'Were you ill?,How old?,Which dose?,Response,Response', ',years,mg/kg,,', ...body].join('\n');
  const own = await labelsOf(contextOf(text, { labels: [{ column: 'zdose', label: '' }] }));
  expect(Object.keys(rows[0]).map((name) => measureLabel(own, name))).toEqual([
    'Were you ill?',
    'How old? (years)',
    'zdose (mg/kg)',
    'ztown',
    'zsex',
  ]);
});
