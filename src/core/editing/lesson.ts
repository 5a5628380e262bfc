// The lesson's steps. Each sets up the sample so that the screen shows what its text describes.
import { t } from '@vscode/l10n';
import type { View } from '../protocol/webview';
import type { Method, Settings } from '../spec/settings';

export const LESSON_STEPS = [
  'data',
  'describe',
  'crosstab',
  'coding',
  'training',
  'scaling',
  'newton',
  'predict',
] as const;
export type LessonStepName = (typeof LESSON_STEPS)[number];

export interface LessonStep {
  title: string;
  text: string;
  view: Partial<View>;
  model?: Partial<Settings>;
  /** The methods to draw beside the model's own. */
  overlays?: Method[];
}

const TUTORIAL = { method: 'gradient', tutorial: true } as const;

export const lessonSteps = (): Record<LessonStepName, LessonStep> => ({
  data: {
    title: t('The data'),
    text: t(
      'Each row is a made-up applicant: admit is 1 if they were admitted, gre is a test score, gpa a grade average, and rank that of their earlier school, from 1 (best) to 4. We will predict admit from the other three.',
    ),
    view: { page: 'data' },
  },
  describe: {
    title: t('Look before you fit'),
    text: t(
      'The mean of admit is the share admitted, 0.305. Guessing “no” for everybody is right the other 69.5% of the time, and a model must beat that baseline. Note too that gre is in the hundreds, while gpa is at most 4.',
    ),
    view: { page: 'describe' },
  },
  crosstab: {
    title: t('One column against another'),
    text: t(
      'A crosstab counts each combination of two columns. The share admitted is far higher at rank 1 than at rank 4. The chi-square test asks whether such a pattern could be chance, and its small p says hardly.',
    ),
    view: { page: 'crosstab' },
  },
  coding: {
    title: t('Dummy coding'),
    text: t(
      'Rank 4 is not twice rank 2, so rank becomes columns of 0 and 1. Rank 1 has none: it is the reference that the others are compared with. Further right, a column of ones carries the intercept.',
    ),
    view: { page: 'model', modelView: 'summary', showsCoding: true },
  },
  training: {
    title: t('Gradient ascent fails'),
    text: t(
      'Each round moves the weights up the slope of the log-likelihood. Press Play. The accuracy jumps between 30.5% and 69.5%, as the model admits everybody and then nobody. The large values of gre make the steps overshoot.',
    ),
    view: { page: 'training' },
    model: TUTORIAL,
  },
  scaling: {
    title: t('Gradient ascent climbs'),
    text: t(
      'Now the columns are scaled to a similar size, and the step is chosen to suit them. Press Play. The same method climbs to the maximum, and its accuracy of 72% beats the baseline.',
    ),
    view: { page: 'training' },
    model: { method: 'gradient' },
  },
  newton: {
    title: t("Newton's method"),
    text: t(
      "Newton's method uses the curvature as well as the slope. It reaches the same maximum in fewer rounds, and needs no step to be chosen. That is why it is the default.",
    ),
    view: { page: 'training' },
    model: { method: 'gradient' },
    overlays: ['newton'],
  },
  predict: {
    title: t('From weights to a prediction'),
    text: t(
      'Each weight times its value adds to z, and the sigmoid turns z into a probability. Change gre, gpa or rank, and watch the case move along the curve. For your own data, right-click a CSV file and choose Analyze with Logit Lab.',
    ),
    view: { page: 'predict' },
  },
});
