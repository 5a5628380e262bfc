import { t } from '@vscode/l10n';
import type { Criterion, Settings } from '../spec/settings';
import { choosesLambda, isValidated, setting, type Feature, type Reason } from './feature';

// The features that choose a model from the data, and that test it.

const isSearch = ({ select }: Settings): boolean => select !== null && select !== 'lasso';

export const SELECTION: Feature[] = [
  {
    name: () => t('Selection by the lasso'),
    isOn: ({ select }) => select === 'lasso',
    off: () => ({ select: null, lambda: null }),
    needs: ['binary', 'selection', 'penalty'],
  },
  {
    name: () => t('Selection of terms'),
    ...setting('select'),
    needs: ['selection'],
    rulesOut: {
      training: () =>
        t('Training can be watched for one model, and selection fits many. Turn it off on the Model page.'),
    },
  },
  {
    name: () => t('The criterion of selection'),
    ...setting('criterion'),
    within: [isSearch, () => t('It applies only to stepwise selection and to a univariable screen.')],
    ifUnused: 'quiet',
  },
  {
    name: () => t('Selection by AIC or BIC'),
    isOn: ({ criterion }) => criterion === 'aic' || criterion === 'bic',
    off: () => ({ criterion: null }),
    needs: ['likelihood'],
  },
  {
    name: () => t('The p-value of selection'),
    ...setting('selectP'),
    within: [
      (settings) => isSearch(settings) && criterionOf(settings) === 'p',
      () => t('It applies only to selection by p.'),
    ],
    ifUnused: 'quiet',
  },
  {
    name: () => t('Terms that are always kept'),
    ...setting('force'),
    within: [({ select }) => select !== null, () => t('They have a meaning only under selection.')],
    ifUnused: 'quiet',
  },
];

/** A screen goes by p, and so must a search where the errors do not come from the likelihood. */
export const criterionOf = ({ select, criterion, se, surveyWeights, impute }: Settings): Criterion =>
  criterion ?? (select === 'univariable' || se !== 'model' || surveyWeights !== null || impute !== null ? 'p' : 'aic');

export const SCORECARD: Feature[] = [
  {
    name: () => t('Bins and points'),
    ...setting('bins', 'baseScore', 'baseOdds', 'pdo', 'reasons'),
    needs: ['binary', 'evidence'],
    ifUnused: 'quiet',
  },
];

const oneScheme: Reason = () => t('Choose one of a hold-out fraction, folds and the bootstrap.');
const ownSplit: Reason = () =>
  t('other programs do not repeat this split of the rows. Export SQL, or fit the model on all the rows.');
const notByDate: Reason = () =>
  t('It holds out the latest rows, and cannot be combined with folds, the bootstrap or groups.');
const needsSplit: Reason = () => t('It needs a hold-out fraction, folds or the bootstrap.');

export const RESAMPLING: Feature[] = [
  {
    name: () => t('Cross-validation'),
    ...setting('folds'),
    needs: ['validation', 'randomSplit'],
    rulesOut: { holdOut: oneScheme, bootstrap: oneScheme },
  },
  {
    name: () => t('Bootstrap'),
    ...setting('bootstrap'),
    needs: ['validation', 'randomSplit', 'bootstrap'],
    rulesOut: { holdOut: oneScheme },
  },
  { name: () => t('A hold-out'), ...setting('testFraction'), needs: ['validation', 'holdOut'] },
  {
    name: () => t('The model of the training set'),
    ...setting('fitOn'),
    needs: ['trainingSet'],
    within: [({ testFraction }) => testFraction !== null, () => t('It needs a hold-out fraction.')],
    rulesOut: { python: ownSplit, r: ownSplit, pyspark: ownSplit },
    ifUnused: 'quiet',
  },
  {
    name: () => t('A split by group'),
    ...setting('splitGroup'),
    needs: ['randomSplit'],
    within: [(settings) => isValidated(settings) || choosesLambda(settings), needsSplit],
    ifUnused: 'quiet',
  },
  {
    name: () => t('A split by date'),
    ...setting('splitDate'),
    within: [isValidated, needsSplit],
    rulesOut: { randomSplit: notByDate },
    ifUnused: 'quiet',
  },
  {
    name: () => t('Seed'),
    ...setting('seed'),
    within: [
      (settings) => {
        const { method, tutorial, splitDate } = settings;
        const isShuffled = method === 'stochastic-decay' || (method === 'stochastic' && !tutorial);
        return (
          isShuffled ||
          settings.impute !== null ||
          choosesLambda(settings) ||
          (isValidated(settings) && splitDate === null)
        );
      },
      () => t('It has no effect, because nothing in this fit is random.'),
    ],
    ifUnused: 'harmless',
  },
];
