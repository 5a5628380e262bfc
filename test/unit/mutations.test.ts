import { expect, test } from 'vitest';
import { randomSource } from '../../scripts/random.mjs';
import { describe } from '../../src/core/analyses/describe/compute';
import { presentDescription } from '../../src/core/analyses/describe/present';
import { presentFit } from '../../src/core/analyses/fit/present';
import { attemptAsync } from '../../src/core/report/notice';
import { contextOf, fitTo } from '../support/lab';
import { study, toCsv } from '../support/tables.mjs';

const FILE_PIECES = [
  '"',
  '""',
  ',',
  ';',
  '\t',
  '\n',
  '\r',
  '\r\n',
  '\0',
  '\ufeff',
  '-',
  '.',
  'e',
  '9'.repeat(30),
  '1e308',
  '%',
  '(',
  'NA',
  '#',
  'sep=',
  '01/02/03',
  'é',
  '\n\n',
  'Total',
];
const LANGUAGE_PIECES = [
  ...'()`"\'~+-*/:^.,=<>!&|01 ',
  'C(',
  'I(',
  'log(',
  'rcs(',
  'if(',
  ' in ',
  ' and ',
  'not ',
  'age',
  'town',
  '1e999',
  '__proto__',
  'constructor(',
  '（',
  '"East"',
];

function mutate(text, pieces, { below }) {
  let mutant = text;
  for (let edits = 1 + below(4); edits > 0; edits--) {
    const at = below(mutant.length + 1);
    const other = below(mutant.length + 1);
    const insert = [pieces[below(pieces.length)], '', mutant.slice(other, other + below(30))][below(3)];
    mutant =
      mutant.slice(0, at) + insert + mutant.slice(at + [0, 1, below(10), below(20) === 0 ? Infinity : 0][below(4)]);
  }
  return mutant;
}

/** Any exception but a refusal fails the test, and so does a hang, by the time limit. */
async function survey(count, seed, tryOne) {
  const random = randomSource(seed);
  let refused = 0;
  for (let at = 0; at < count; at++) {
    const { problem } = await attemptAsync(() => tryOne(random));
    if (problem) expect(problem.message).not.toMatch(/undefined|\{\d\}/);
    refused += Number(!!problem);
  }
  expect(refused).toBeGreaterThan(count / 50);
  expect(refused).toBeLessThan(count - count / 50);
}

const rows = study(40);

test('no damaged file crashes the reader or the analyses after it', () =>
  survey(1500, 1, async (random) => {
    const text = mutate(
      toCsv(rows.slice(0, 2 + random.below(20)), { quotes: random.below(2) === 0 }),
      FILE_PIECES,
      random,
    );
    presentDescription(await describe(contextOf(text)));
    presentFit(await fitTo(text, 'ill ~ age + dose + town'));
  }));

test('no damaged formula crashes a fit', () =>
  survey(1500, 2, async (random) =>
    presentFit(await fitTo(rows, mutate('ill ~ age*town + I(dose^2) + C(copies)', LANGUAGE_PIECES, random))),
  ));

test('no damaged expression crashes a step', () =>
  survey(2000, 3, (random) => {
    const text = mutate(
      ['age > 30 and town in ("East", "West")', 'if(missing(dose), 0, log(dose)/2)'][random.below(2)],
      LANGUAGE_PIECES,
      random,
    );
    return describe(
      contextOf(rows, {
        steps: [
          random.below(2) ? { kind: 'filter', condition: text } : { kind: 'derive', name: 'x', expression: text },
        ],
      }),
    );
  }));
