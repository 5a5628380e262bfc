// Exported SQL is really run, by each database that it is written for, on tables loaded as people load them.
import { beforeAll, describe, expect, test } from 'vitest';
import { fileOf } from '../support/lab';
import { expectScores, exported, modelsFor, run, runner, saved, savedInFormat1 } from './models';

const models = Object.fromEntries([...modelsFor('sql'), 'codes', 'commas'].map((name) => [name, saved(name)]));
const jobOf = (model, data, loading) => ({ model, data, loading });
const JOBS = [
  ...modelsFor('sql')
    .filter((name) => name !== 'typed')
    .map((name) => jobOf(models[name], models[name].fresh, 'typed')),
  jobOf(models.rich, 'data.csv', 'text'),
  jobOf(models.scorecard, 'data.csv', 'text'),
  jobOf(savedInFormat1('rich'), 'study.csv', 'text'),
  ...['typed', 'text'].flatMap((loading) =>
    ['typed-quoted.csv', 'strays.csv'].map((data) => jobOf(models.typed, data, loading)),
  ),
  jobOf(models.codes, 'plain.csv', 'text'),
  jobOf(models.commas, 'plain.csv', 'typed'),
];
const MERGED_CODES = jobOf(models.codes, 'plain.csv', 'typed');

describe.each([
  ['sqlite', 'sqlite'],
  ['duckdb', 'duckdb'],
  ['postgresql', 'postgresql'],
  ['mysql', 'mysql'],
  ['spark', 'spark'],
  ['the default', 'duckdb'],
  ['the default', 'postgresql'],
])('SQL in %s dialect, run by %s,', (dialect, engine) => {
  const isDefault = dialect === 'the default';
  // PostgreSQL lacks TYPEOF, which only a model with such codes needs.
  const jobs = [...JOBS, MERGED_CODES].filter(
    ({ model }) => !(isDefault && engine === 'postgresql' && model === models.codes),
  );
  let results;
  beforeAll(() => {
    const flags = ['--to', 'sql', ...(isDefault ? [] : ['--dialect', dialect])];
    const queries = jobs.map(({ model, data, loading }) => ({
      query: exported(model, 'sql', ...flags),
      data,
      loading,
    }));
    results = JSON.parse(run('python', runner('run-sql.py'), engine, fileOf(JSON.stringify(queries))));
  }, 400_000);

  test.each(jobs.map((job, at) => [job.model.name, job.data, job.loading, job, at]))(
    'scores the %s model on %s, loaded as %s',
    (_, data, __, job, at) => {
      const { error, added, rows } = results[at];
      expect(error).toBeUndefined();
      expect(added.filter((name) => !/^probability_\d$/.test(name))).toEqual([
        'probability',
        'predicted',
        ...(job.model === models.scorecard ? ['score'] : []),
      ]);
      if (job === MERGED_CODES) expect(new Set(rows.map(({ probability }) => probability))).toEqual(new Set([null]));
      else expectScores(rows, job.model, data);
    },
  );
});
