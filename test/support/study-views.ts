import { analysisText } from './editor-suite';
import { designedStudy } from './tables.mjs';

/** Models whose views have forms and results of their own, with the tabs that show them. */
const KINDS = {
  survey: [
    {
      formula: 'ill ~ rcs(age, 4) + smoker + town',
      surveyWeights: 'weight',
      strata: 'stratum',
      psu: 'unit',
      exposure: 'smoker',
      subgroups: ['town'],
    },
    'summary effects',
  ],
  matched: [{ formula: 'ill ~ age + town', matched: 'set' }, 'summary'],
  mixed: [{ formula: 'fell ~ age + (1 | ward)' }, 'summary diagnostics'],
  imputed: [
    { formula: 'ill ~ age + level + town', impute: 3, select: 'backward', bootstrap: 20 },
    'summary validation diagnostics',
  ],
  scorecard: [
    { formula: 'ill ~ woe(age) + woe(level) + woe(town)', testFraction: 0.3, fitOn: 'training', markers: ['age'] },
    'validation points',
  ],
};

export const STUDY_FILES = {
  'designed.csv': designedStudy().map((row, at) => ({ ...row, level: at % 6 === 0 ? '' : row.dose })),
  ...Object.fromEntries(
    Object.entries(KINDS).map(([kind, [model]]) => [
      `${kind}.logit.json`,
      analysisText('designed.csv', { name: 'A', ...model }, { report: { preset: 'paper' } }),
    ]),
  ),
};

/** Opens each of those views, and then the model's report. Tabs are found by their ids, which are the same in any language. */
export async function visitStudyViews(user, look) {
  for (const [kind, [, views]] of Object.entries(KINDS)) {
    await user.open(`${kind}.logit.json`);
    for (const view of [...views.split(' '), 'report']) {
      await user.view.locator(view === 'report' ? '#page-tab-report' : `#view-tab-${view}`).click();
      await user.settled();
      await look(`${kind}-${view}`);
    }
    await user.closeAll();
  }
}
