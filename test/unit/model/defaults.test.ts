// Ordinary input that must give the right answer, or a question, with no option set.
import { describe, expect, test } from 'vitest';
import { sigmoid } from '../../../scripts/random.mjs';
import { presentFit } from '../../../src/core/analyses/fit/present';
import { applyEdit } from '../../../src/core/editing/apply-edit';
import { renderText } from '../../../src/core/render/text';
import { newAnalysis } from '../../../src/core/spec/analysis';
import { codesOf, expectClose, fitTo, messageOf, refusalOf } from '../../support/lab';
import { generate, study } from '../../support/tables.mjs';

const rows = study(300);
const textOf = (result) => renderText([presentFit(result)]);
const mean = (values) => values.reduce((total, value) => total + value) / values.length;

describe('validation', () => {
  const weak = (count, seed) =>
    generate(count, seed, ({ uniform, normal }) => {
      const x = normal();
      return { x: x.toFixed(3), y: Number(uniform() < sigmoid(0.7 * x - 1)) };
    });

  test("the AUC is the mean over folds, and its interval covers the model's own", async () => {
    const { auc: truth } = await fitTo(weak(100_000, 0), 'y ~ x');
    let covered = 0;
    for (let seed = 1; seed <= 60; seed++) {
      const { validation } = await fitTo(weak(150, seed), 'y ~ x', { folds: 5 });
      expectClose(validation.auc, mean(validation.folds.map(({ auc }) => auc)));
      covered += Number(validation.aucLow < truth && truth < validation.aucHigh);
    }
    expect(covered).toBeGreaterThanOrEqual(57);
  });

  test('a threshold learned on all rows is not the one that unseen rows are judged by', async () => {
    const data = weak(120, 3);
    const byRule = await fitTo(data, 'y ~ x', { folds: 5, threshold: 'youden' });
    const [{ threshold, unseen }] = byRule.suggestedThresholds;
    const typed = await fitTo(data, 'y ~ x', { folds: 5, threshold: Number(threshold.toFixed(3)) });
    expect(byRule.threshold).toBe(threshold);
    for (const { validation } of [byRule, typed])
      expect(validation).toMatchObject({ ...unseen, thresholdRule: 'youden' });
    expect(
      (await fitTo(data, 'y ~ x', { folds: 5, threshold: threshold + 0.01 })).validation.thresholdRule,
    ).toBeUndefined();
  });

  test('pooling takes in the levels that only a held-out fold has', async () => {
    const data = rows.map((row, at) => ({ ...row, town: at < 30 ? `hamlet ${at}` : row.town }));
    const steps = [{ kind: 'pool', column: 'town', fewerThan: 5, into: 'Other' }];
    expect((await fitTo(data, 'ill ~ town', { folds: 5 }, { steps })).validation).toMatchObject({
      cases: 300,
      unscored: 0,
    });
  });

  test('clusters stay on one side of a split', async () => {
    const clustered = await fitTo(rows, 'ill ~ age', { folds: 5, se: 'cluster', cluster: 'clinic' });
    expect(clustered.validation).toEqual(
      (await fitTo(rows, 'ill ~ age', { folds: 5, splitGroup: 'clinic' })).validation,
    );
  });

  test('a table of billions is dealt evenly, and the headline counts them', async () => {
    const cells = [
      [0, 'a', 6e9],
      [1, 'a', 2e9],
      [0, 'b', 1e9],
      [1, 'b', 3e9],
    ].map(([y, g, n]) => ({ y, g, n }));
    const result = await fitTo(cells, 'y ~ g', { weights: 'n', folds: 5 });
    expectClose([result.validation.cases, result.validation.auc], [12e9, result.auc], 1e-3);
    expect(textOf(result)).toContain('on 12,000,000,000 cases in 4 rows');
  });
});

describe('a formula', () => {
  test('keeps a column as numbers where factor() is not around it', async () => {
    const given = rows.map((row) => ({ ...row, amount: row.copies }));
    expectClose(
      (await fitTo(rows, 'ill ~ smoker + as.factor(copies) + smoker:copies')).logLik,
      (await fitTo(given, 'ill ~ smoker + C(copies) + smoker:amount')).logLik,
    );
    expect((await fitTo(rows, 'ill ~ town + C(town):age + age')).aliased).toEqual([]);
  });

  test('adds its offsets to the offset column, and a dot leaves their columns out', async () => {
    const data = rows.map(({ ill, age, dose, copies }) => ({ ill, age, dose, copies }));
    const given = data.map((row) => ({ ...row, both: Math.log(row.dose) + row.copies }));
    const result = await fitTo(data, 'ill ~ . + offset(log(dose))', { offset: 'copies' });
    expectClose(
      [result.formula, result.logLik],
      ['ill ~ age + offset(log(dose))', (await fitTo(given, 'ill ~ age', { offset: 'both' })).logLik],
    );
    expect((await refusalOf(fitTo(rows, 'choice ~ offset(age)', { family: 'multinomial' }))).message).toMatch(
      /only to a binary/,
    );
  });

  test.each([
    ['Unnamed: 0', (at) => 3 * at, {}, false],
    ['patient', (at) => 5001 + ((at * 7) % 40), {}, false],
    ['RespondentID', (at) => 91 * at, {}, false],
    ['year', (at) => 1980 + at, {}, true],
    ['level', (at) => at + 1, { weights: 'copies' }, true],
    ['paid', (at) => 91 * at, {}, true],
  ])('with a dot, judges whether %s numbers the rows', async (name, valueOf, options, isKept) => {
    const data = rows.slice(0, 40).map(({ ill, copies }, at) => ({ ill, copies, [name]: valueOf(at) }));
    expect((await fitTo(data, 'ill ~ .', options)).formula.includes(name)).toBe(isKept);
  });

  test.each([{ weights: 'copies' }, { offset: 'copies' }, { se: 'cluster', cluster: 'copies' }])(
    'loses the column of %j',
    async (options) => {
      const result = await fitTo(rows, 'ill ~ age + copies', options);
      expect([result.formula, codesOf(result)]).toEqual(['ill ~ age', ['role-as-predictor']]);
      const analysis = newAnalysis({ data: '', models: [{ formula: 'ill ~ age + C(copies)' }] });
      expect(applyEdit(analysis, { kind: 'model', change: options }, 0).models[0].formula).toBe('ill ~ age');
    },
  );
});

describe("Firth's method", () => {
  const data = study(120, 4).map((row, at) => ({ ...row, year: 2015 + (at % 7) }));
  test.each(['town * #', 'age * #', 'town * smoker * #', 'town + town:#'])(
    'fits %s on calendar years as on centred ones',
    async (terms) => {
      const fitWith = async (year) => {
        const { converged, logLik, coefficients, termTests } = await fitTo(data, `ill ~ ${terms.replace('#', year)}`, {
          method: 'firth',
          with: ['term-tests'],
        });
        const { estimate, ciLow, ciHigh, p } = coefficients.at(-1);
        const hasGaps = coefficients.some((own) => Number.isNaN(own.ciLow + own.ciHigh + own.p));
        return { converged, hasGaps, logLik, estimate, ciLow, ciHigh, p, test: termTests.at(-1).p };
      };
      expectClose(
        await fitWith('year'),
        { ...(await fitWith('I(year - 2018)')), converged: true, hasGaps: false },
        1e-4,
      );
    },
  );

  test('traces the log-likelihood itself, and shows no z beside a profile p', async () => {
    const result = await fitTo(data, 'ill ~ age + town', { method: 'firth' });
    const { logLik: maximum } = await fitTo(data, 'ill ~ age + town');
    expect(Math.max(...result.trace.map(({ logLik }) => logLik))).toBeLessThanOrEqual(maximum);
    expectClose([result.trace.at(-1).logLik, result.coefficients[1].z], [result.logLik, NaN]);
    expect(textOf(result)).toMatch(/Std\. error +p +95% CI/);
  });
});

describe('an ordinal outcome', () => {
  const levelsOf = async (words, steps = []) =>
    (
      await fitTo(
        rows.map((row, at) => ({ ...row, o: words[at % words.length] })),
        'o ~ age',
        { family: 'ordinal' },
        { steps },
      )
    ).levels;
  test.each([
    [['Low', 'Medium', 'High']],
    [['Strongly disagree', 'Disagree', 'Neutral', 'Agree', 'Strongly agree']],
    [['none', 'mild', 'moderate', 'severe']],
    [['不满意', '一般', '满意', '非常满意']],
    [['1 - never', '2 - at times', '10 - ever']],
    [['<5', '5-9', '10-19', '20+']],
    [['Stage I', 'Stage II', 'Stage IV', 'Stage IX']],
    [['-1', '2', '10']],
  ])('follows the scale %j', async (words) => expect(await levelsOf(words)).toEqual(words));

  test.each([
    [['bronze', 'silver', 'gold']],
    [['A', 'B', 'C']],
    [['2 weeks', '1 month', '1 year']],
    [['low', 'high', 'unsure']],
    [['5k', '1m', '20']],
  ])('asks the order of %j, unless a step gives it', async (words) => {
    expect((await refusalOf(levelsOf(words))).code).toBe('order-needed');
    expect(await levelsOf(words, [{ kind: 'order', column: 'o', levels: words }])).toEqual(words);
  });
});

test.each([
  [{ curveBy: 'town' }, /needs another predictor/],
  [{ lambda: 0.1, iterations: 3 }, /no limit on its rounds/],
])('%j is refused', async (options, message) =>
  expect((await refusalOf(fitTo(rows, 'ill ~ age + town', options))).message).toMatch(message),
);

test.each([
  { standardize: false },
  { seed: 4 },
  { alpha: 0.5 },
  { references: [{ column: 'smoker', level: 'yes' }] },
  { references: [{ column: 'ill', level: '1' }] },
])('%j is said to have no effect, and its remedy clears that', async (options) => {
  const { notices } = await fitTo(rows, 'ill ~ age', options);
  expect(notices).toMatchObject([{ code: expect.stringMatching(/^unused-/) }]);
  expect((await fitTo(rows, 'ill ~ age', { ...options, ...notices[0].remedies[0].edit.change })).notices).toEqual([]);
});

test('a cost of errors brings the thresholds that it bears on', async () => {
  const [youden, cost] = (await fitTo(rows, 'ill ~ age', { missCost: 3 })).suggestedThresholds;
  expect(cost.threshold).toBeLessThan(youden.threshold);
});

test('a curve is printed where there are no charts', async () => {
  expect(textOf(await fitTo(rows, 'ill ~ age + town', { curve: 'town' }))).toMatch(
    /Predicted probability by town\n[^]*North +0\.\d{3} \(0/,
  );
});

test('the column that costs the rows is named first, and each missing code is counted', async () => {
  const data = rows.map((row, at) => ({
    ...row,
    age: at % 50 ? row.age : '',
    remark: at % 50 ? 'NA' : 'x',
    late: row.ill ? ['?', '(跳过)'][at % 2] : at,
  }));
  expect(await refusalOf(fitTo(data, 'ill ~ age + remark'))).toMatchObject({
    message: expect.stringMatching(/^“remark” is missing on 294 of 300/),
    remedies: [{ edit: { column: 'remark' } }],
  });
  expect((await refusalOf(fitTo(data, 'ill ~ age + late'))).message).toMatch(
    /^“late” is missing on (\d+) of the \1 rows with another value of “ill”/,
  );
  const result = await fitTo(data, 'smoker ~ late');
  const count = (code) => data.filter(({ late }) => late === code).length;
  for (const code of ['?', '(跳过)']) expect(textOf(result)).toContain(`${code} (${count(code)})`);
  expect(messageOf(result, 'stray-cells')).toBeUndefined();
});
