// What is kept between requests is reused only while it is still right.
import { expect, test } from 'vitest';
import { fit } from '../../src/core/analyses/fit/compute';
import { fitKey, inferenceKey } from '../../src/core/analyses/fit/fitted';
import { Engine } from '../../src/core/engine/engine';
import { specOf } from '../../src/core/settings/nesting';
import { analysisOf, caller, fileOf, workers } from '../support/lab';
import { study } from '../support/tables.mjs';

const data = fileOf(study(300));
const BASE = { formula: 'ill ~ age + town', with: ['term-tests', 'margins', 'tables', 'diagnostics'], folds: 3 };

const keysOf = (change) =>
  [fitKey, inferenceKey].map((key) =>
    JSON.stringify(key({ analysis: analysisOf({}) }, specOf({ ...BASE, ...change }))),
  );

test.each([
  [{ name: 'Other', threshold: 0.2, missCost: 4, curve: 'age', with: [], folds: 5 }, [true, true]],
  [{ se: 'hc0' }, [true, false]],
  [{ interval: 'profile' }, [true, false]],
  [{ se: 'cluster', cluster: 'clinic' }, [false, false]],
  [{ splitGroup: 'clinic' }, [false, false]],
  [{ event: '0' }, [false, false]],
])('after %j, the fit and its inference are kept: %j', (change, areKept) => {
  expect(keysOf(change).map((key, at) => key === keysOf({})[at])).toEqual(areKept);
});

test('one engine that goes through many changes gives what a fresh one gives for each', async () => {
  const changes = [
    {},
    { se: 'hc0' },
    { se: 'hc1' },
    { se: 'cluster', cluster: 'clinic' },
    { se: 'cluster', cluster: 'grade' },
    { interval: 'profile' },
    { folds: 4 },
    { folds: null, testFraction: 0.3 },
    { folds: null, testFraction: 0.4 },
    { seed: 2 },
    { threshold: 'cost' },
    { threshold: 'cost', missCost: 3 },
    { weights: 'copies' },
    { method: 'firth' },
    { lambda: 'cv' },
    { lambda: 'cv', folds: 4 },
    { lambda: 'cv', alpha: 0 },
    { select: 'backward', formula: 'ill ~ age + town + copies' },
    { select: 'backward', formula: 'ill ~ age + town + copies', exposure: 'copies' },
    { select: 'backward', criterion: 'p', selectP: 0.3, formula: 'ill ~ age + town + copies', se: 'hc0' },
    { folds: null, bootstrap: 20, threshold: 'cost' },
    { folds: null, bootstrap: 20, threshold: 'cost', missCost: 3 },
    { folds: null, bootstrap: 21, markers: ['dose'] },
    { folds: null, testFraction: 0.3, fitOn: 'training', markers: ['dose'] },
    { folds: null, testFraction: 0.4, fitOn: 'training', markers: ['dose'] },
    { formula: 'ill ~ woe(age)' },
    { formula: 'ill ~ woe(age)', pdo: 50 },
    { references: [{ column: 'town', level: 'West' }] },
  ].map((change) => ({ models: [{ ...BASE, ...change }] }));
  const preparations = [
    { steps: [{ kind: 'filter', condition: 'age > 30' }] },
    { columns: [{ source: 'town', missing: ['West'] }] },
    { reading: { missing: ['East'] } },
  ].map((own) => ({ ...own, models: [BASE] }));
  const shared = new Engine(workers);
  for (const settings of [...changes, ...preparations]) {
    const analysis = analysisOf({ data, ...settings });
    const answers = [];
    for (const engine of [shared, new Engine(workers)])
      answers.push({
        ...(await fit(engine.context(data, analysis, caller), analysis.models[0])),
        timings: 0,
        trace: 0,
      });
    expect(answers[0], JSON.stringify(settings)).toEqual(answers[1]);
  }
});
