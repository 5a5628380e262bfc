import { t } from '@vscode/l10n';
import { writeFormula } from '../language/formula';
import { groupIn, parseFormula } from '../language/parse-formula';
import { setting, type Feature, type Reason, type Trait } from './feature';

// The designs that change what a fit is. They come first, so nothing that they rule out can set them aside.

const all = (reason: Reason, ...traits: Trait[]): Feature['rulesOut'] =>
  Object.fromEntries(traits.map((trait) => [trait, reason]));

const oneDesign: Reason = () => t('A model has one design: a survey, matched sets or a random intercept.');
const noScript: Reason = () =>
  t('the scripts refit only independent or clustered rows, and would give other answers for this design.');
const noRisks: Reason = () =>
  t('Matched sets give odds ratios and no probabilities, because the share of cases was fixed by the design.');

const ignoresGroups: Reason = () =>
  t('The imputations would ignore the sets or groups, and so bias what is compared within them.');

export const DESIGNS: Feature[] = [
  {
    name: () => t('A random intercept'),
    isOn: ({ formula }) => groupIn(formula) !== undefined,
    off: ({ formula }) => ({ formula: writeFormula({ ...parseFormula(formula), group: undefined }) }),
    rulesOut: {
      otherDesigns: oneDesign,
      imputation: ignoresGroups,
      manyClasses: () => t('A random intercept needs a binary outcome.'),
      ...all(
        () => t('A model with a random intercept is fitted by maximum likelihood, with Wald intervals.'),
        'otherMethods',
        'penalty',
        'profile',
        'training',
      ),
      sandwich: () => t('The random intercept already allows for the groups.'),
      ...all(
        () =>
          t(
            'With a random intercept, compare a few models on the Compare view, and validate by a hold-out or folds of whole groups.',
          ),
        'selection',
        'bootstrap',
        'evidence',
      ),
      ...all(
        () => t("This would depend on the groups' own intercepts, which are only estimated roughly."),
        'averages',
        'residuals',
      ),
      ...all(noScript, 'python', 'r', 'pyspark'),
      sql: () => t("SQL would have to list every group's intercept. Score the file with Logit Lab."),
    },
  },
  {
    name: () => t('Survey weights'),
    ...setting('surveyWeights'),
    needs: ['otherDesigns'],
    rulesOut: {
      counts: () => t("A survey's weights are its only weights."),
      likelihood: () => t('A survey has no likelihood, so its tests and intervals are by the Wald method.'),
      sandwich: () => t("A survey's standard errors come from its strata and sampling units."),
      ...all(
        () => t('A survey is fitted by weighted maximum likelihood alone.'),
        'otherMethods',
        'penalty',
        'training',
      ),
      ...all(
        () => t('This takes the rows for a simple random sample, which those of a survey are not.'),
        'validation',
        'residuals',
        'evidence',
      ),
      ...all(noScript, 'python', 'r', 'pyspark'),
    },
  },
  {
    name: () => t('Strata and sampling units'),
    ...setting('strata', 'psu', 'lonelyPsu'),
    within: [
      ({ surveyWeights }) => surveyWeights !== null,
      () => t('They need survey weights. For a sample with equal weights, derive a column of 1s.'),
    ],
  },
  {
    name: () => t('Matched sets'),
    ...setting('matched'),
    needs: ['otherDesigns'],
    within: [({ surveyWeights }) => surveyWeights === null, oneDesign],
    rulesOut: {
      imputation: ignoresGroups,
      manyClasses: () => t('Matched sets need a binary outcome.'),
      counts: () => t('In matched sets, each row is one person.'),
      sandwich: () => t('The conditional likelihood already allows for the sets.'),
      ...all(
        () => t('Matched sets are fitted by the conditional likelihood, with Wald intervals.'),
        'otherMethods',
        'penalty',
        'profile',
        'selection',
      ),
      ...all(noRisks, 'probabilities', 'eachRow', 'validation', 'averages', 'residuals', 'evidence', 'training'),
    },
  },
];

export const IMPUTATION: Feature[] = [
  {
    name: () => t('Multiple imputation'),
    ...setting('impute'),
    needs: ['imputation'],
    rulesOut: {
      likelihood: () =>
        t('Imputations are pooled by their estimates and errors, so tests and intervals are by the Wald method.'),
      counts: () => t('Each person needs imputations of their own, and so a row of their own.'),
      ...all(
        () => t('Imputations are pooled only for maximum-likelihood fits.'),
        'otherMethods',
        'penalty',
        'training',
      ),
      evidence: () => t('A weight of evidence gives missing values a bin of their own, so there is nothing to impute.'),
      ...all(() => t('This is not pooled over the imputations.'), 'averages', 'residuals', 'eachRow', 'aucTests'),
      ...all(
        () => t('other programs do not repeat these imputations. Export SQL, which keeps the pooled coefficients.'),
        'python',
        'r',
        'pyspark',
      ),
    },
  },
  {
    name: () => t('Auxiliary columns'),
    ...setting('auxiliary'),
    within: [({ impute }) => impute !== null, () => t('They serve only to impute.')],
    ifUnused: 'quiet',
  },
];
