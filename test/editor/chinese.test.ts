import { expect, test } from 'vitest';
import { formatNumber } from '../../src/core/text/format';
import answers from '../reference/answers.json';
import { editorWith } from '../support/editor-suite';
import { STUDY_FILES, visitStudyViews } from '../support/study-views';

const user = editorWith(STUDY_FILES, {
  viewport: { width: 1280, height: 800 },
  settings: { 'logitLab.language': 'zh-cn' },
});
/** Words of the data and of the formulas, and names that Chinese keeps. */
const KEPT =
  /admissions-synthetic\.csv|admit|gre|gpa|rank|Intercept|Sigmoid|Pearson|Fisher|Cramér|McFadden|Cox-Snell|Nagelkerke|Tjur|Brier|Wald|Firth|Cook|Hosmer-Lemeshow|Youden|exp|diag|delta|logistic|Logit Lab|Welch|Wilcoxon|Holm/g;

test('every page and the report are in Chinese, with the same numbers', async () => {
  await user.page.locator('.activitybar [aria-label="Logit Lab"]').first().waitFor();
  await user.command('Logit Lab: Open Sample');
  for (const [name, sign] of Object.entries({
    数据: '行号',
    描述: '标准差',
    交叉表: '卡方',
    模型: '比值比',
    训练: '梯度',
    预测: '概率',
    报告: '统计学方法',
  })) {
    await user.goTo(name);
    await expect.poll(() => user.view.locator('#page').innerText()).toContain(sign);
    await user.settled();
    expect((await user.view.locator('body').innerText()).replace(KEPT, '').match(/[a-z]{3,}/g)).toBeNull();
    await user.screenshot(`chinese-${name}`);
  }
  await user.goTo('模型');
  for (const name of ['效应', '验证', '模型诊断', '分值', '比较', '概要']) {
    await user.goTo(name);
    await user.settled();
    expect((await user.view.locator('body').innerText()).replace(KEPT, '').match(/[a-z]{3,}/g)).toBeNull();
  }
  await expect.poll(async () => (await user.column('coefficients')).gpa).toBe(formatNumber(answers.sample.newton[2]));
  await user.click('导出报告…');
  await user.pick('HTML');
  await user.saveAs('报告.html');
  await expect.poll(() => user.read('报告.html')).toMatch(/lang="zh-cn"[^]*最大似然[^]*参照组[^]*准确率/);
});

test('the lesson is in Chinese', async () => {
  await user.command('Logit Lab: Open Walkthrough');
  for (let step = 1; step <= 8; step++) {
    await expect.poll(() => user.view.locator('.lesson').innerText()).toContain(`${step}/8`);
    await user.settled();
    const text = await user.view.locator('.lesson').innerText();
    expect(
      text
        .replace(KEPT, '')
        .replace('Logit Lab', '')
        .match(/[a-z]{3,}/g),
    ).toBeNull();
    await user.screenshot(`chinese-lesson-${step}`);
    await user.click(step < 8 ? '下一步' : '完成');
  }
});

test('so are the views of designs, imputation and scorecards', async () => {
  const [row] = STUDY_FILES['designed.csv'];
  const ofData = [...Object.keys(row), 'designed.csv', 'East', 'North', 'West', 'yes', 'rcs', 'woe'];
  const names = ['Rubin', 'Barnard', 'Rao-Scott', 'DeLong', 'Wilson', 'Gini', 'Gauss-Hermite', 'Lasso', 'log'];
  await visitStudyViews(user, async (name) => {
    await user.screenshot(`chinese-${name}`);
    const text = (await user.view.locator('body').innerText()).replace(KEPT, '');
    expect
      .soft(text.replace(new RegExp([...ofData, ...names].join('|'), 'g'), '').match(/[a-z]{3,}/g), name)
      .toBeNull();
  });
});
