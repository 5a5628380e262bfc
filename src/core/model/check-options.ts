import { t } from '@vscode/l10n';
import { modelRemedy, refuse } from '../report/notice';
import { isAscent, type ModelSpec } from '../spec/model';

export const isPenalised = ({ lambda }: ModelSpec): boolean => lambda !== null && lambda !== 0;

export const intervalOf = (spec: ModelSpec): 'wald' | 'profile' =>
  spec.interval ?? (spec.method === 'firth' && spec.se === 'model' ? 'profile' : 'wald');

export const isValidated = ({ folds, testFraction }: ModelSpec): boolean => folds !== null || testFraction !== null;

export const suggestsThresholds = (spec: ModelSpec): boolean =>
  isValidated(spec) || spec.with.includes('performance') || typeof spec.threshold === 'string';

interface Rule {
  isBroken(spec: ModelSpec): boolean;
  message(): string;
  /** The change that mends it. */
  fix(spec: ModelSpec): Partial<ModelSpec>;
}

export const isBinary = ({ family }: ModelSpec): boolean => family === null || family === 'binary';
const BINARY_EXTRAS: readonly string[] = ['diagnostics', 'performance'];
const INFERENCE_EXTRAS: readonly string[] = ['term-tests', 'vif', 'margins', 'diagnostics', 'tables'];

const RULES: Rule[] = [
  {
    isBroken: (spec) => !isBinary(spec) && spec.method !== 'newton',
    message: () => t('Multinomial and ordinal models are fitted only by the Newton method.'),
    fix: () => ({ method: 'newton', tutorial: false }),
  },
  {
    isBroken: (spec) => !isBinary(spec) && isPenalised(spec),
    message: () => t('A penalty applies only to a binary outcome.'),
    fix: () => ({ lambda: null }),
  },
  {
    isBroken: (spec) =>
      !isBinary(spec) &&
      (spec.trials !== null || spec.offset !== null || spec.event !== null || spec.threshold !== 0.5),
    message: () => t('An event, trials, an offset and a threshold apply only to a binary outcome.'),
    fix: () => ({ trials: null, offset: null, event: null, threshold: 0.5 }),
  },
  {
    isBroken: (spec) => !isBinary(spec) && spec.with.some((extra) => BINARY_EXTRAS.includes(extra)),
    message: () => t('Diagnostics and performance curves apply only to a binary outcome.'),
    fix: (spec) => ({ with: spec.with.filter((extra) => !BINARY_EXTRAS.includes(extra)) }),
  },
  {
    isBroken: (spec) => spec.levels !== null && spec.family !== 'ordinal',
    message: () => t('An order of levels applies only to an ordinal model.'),
    fix: () => ({ levels: null }),
  },
  {
    isBroken: (spec) => spec.trials !== null && spec.event !== null,
    message: () => t('With trials the outcome counts successes, so it has no event to choose.'),
    fix: () => ({ event: null }),
  },
  {
    isBroken: (spec) => isPenalised(spec) && spec.method !== 'newton',
    message: () => t('A penalty cannot be combined with the Firth method or an ascent method.'),
    fix: () => ({ lambda: null }),
  },
  {
    isBroken: (spec) =>
      isPenalised(spec) &&
      (spec.se !== 'model' || spec.interval !== null || spec.with.some((extra) => INFERENCE_EXTRAS.includes(extra))),
    message: () => t('A penalised fit has no standard errors, intervals or tests.'),
    fix: (spec) => ({
      se: 'model',
      cluster: null,
      interval: null,
      with: spec.with.filter((extra) => !INFERENCE_EXTRAS.includes(extra)),
    }),
  },
  {
    isBroken: (spec) => isPenalised(spec) && spec.iterations !== null,
    message: () => t('A penalised fit runs until it converges, so it takes no limit on its rounds.'),
    fix: () => ({ iterations: null }),
  },
  {
    isBroken: (spec) => spec.curveBy !== null && (spec.curve === null || spec.curve === spec.curveBy),
    message: () => t('One curve for each level needs another predictor to plot the probability against.'),
    fix: () => ({ curveBy: null }),
  },
  {
    isBroken: (spec) => !isAscent(spec.method) && (spec.tutorial || spec.step !== null || spec.start !== null),
    message: () =>
      t(
        "A step, starting weights and the tutorial's settings apply only to the methods gradient, stochastic and stochastic-decay.",
      ),
    fix: () => ({ tutorial: false, step: null, start: null }),
  },
  {
    isBroken: (spec) => spec.method.startsWith('stochastic') && (spec.weights !== null || spec.trials !== null),
    message: () => t('The stochastic methods visit one case at a time, and cannot use weights or trials.'),
    fix: () => ({ method: 'gradient' }),
  },
  {
    isBroken: (spec) => spec.se !== 'model' && spec.interval === 'profile',
    message: () => t('Profile intervals come from the likelihood, and cannot use robust or cluster standard errors.'),
    fix: () => ({ interval: null }),
  },
  {
    isBroken: (spec) => spec.se !== 'model' && spec.method === 'firth',
    message: () => t('Robust and cluster standard errors are not available under the Firth method.'),
    fix: () => ({ se: 'model', cluster: null }),
  },
  {
    isBroken: (spec) => (spec.se === 'cluster') !== (spec.cluster !== null),
    message: () => t('Cluster standard errors and a cluster column go together. Give both or neither.'),
    fix: (spec) => (spec.se === 'cluster' ? { se: 'model' } : { cluster: null }),
  },
  {
    isBroken: (spec) => spec.splitDate !== null && (spec.splitGroup !== null || spec.folds !== null),
    message: () => t('A split by date holds out the latest rows, and cannot be combined with folds or groups.'),
    fix: () => ({ splitDate: null }),
  },
  {
    isBroken: (spec) => spec.testFraction !== null && spec.folds !== null,
    message: () => t('Choose a hold-out fraction or folds, not both.'),
    fix: () => ({ testFraction: null }),
  },
  {
    isBroken: (spec) =>
      (spec.splitDate !== null || (spec.splitGroup !== null && spec.lambda !== 'cv')) && !isValidated(spec),
    message: () => t('A split by group or by date needs a hold-out fraction or folds.'),
    fix: () => ({ splitDate: null, splitGroup: null }),
  },
];

/** Refuses options that do not go together, so that none is ever silently ignored. */
export function checkOptions(spec: ModelSpec): void {
  const rule = RULES.find((candidate) => candidate.isBroken(spec));
  if (rule) refuse('options', rule.message(), modelRemedy(t('Reset the option'), rule.fix(spec)));
}

/** The model without the options that the others make meaningless. */
export function reconciled(spec: ModelSpec): ModelSpec {
  return RULES.reduce((mended, rule) => (rule.isBroken(mended) ? { ...mended, ...rule.fix(mended) } : mended), spec);
}
