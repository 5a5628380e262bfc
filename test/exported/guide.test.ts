import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { loans } from '../../scripts/examples.mjs';
import { follow } from '../support/guides';
import { expectClose, fileOf } from '../support/lab';
import { parse, run, runner } from './models';

test("the scorecard guide's query gives Logit Lab's own scores in PostgreSQL", () => {
  const { cwd } = follow('guides/scorecard.md');
  const jobs = [
    {
      query: path.join(cwd, 'card.sql'),
      data: fileOf(loans().map((loan, row) => ({ row, ...loan }))),
      loading: 'typed',
    },
  ];
  const [{ error, rows }] = JSON.parse(run('python', runner('run-sql.py'), 'postgresql', fileOf(JSON.stringify(jobs))));
  const ours = parse(readFileSync(path.join(cwd, 'scored.csv'), 'utf8'));
  expect(error).toBeUndefined();
  // A table has no order of its own.
  expectClose(
    rows.sort((a, b) => a.row - b.row),
    ours.map(({ probability, score }) => ({ probability: Number(probability), score: Number(score) })),
  );
}, 120_000);
