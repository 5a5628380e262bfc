import { DEFAULT_SETTINGS, type Settings } from '../spec/settings';

// How a feature of a model declares what it needs and what it rules out.
/** What a model can offer. It offers each unless one of its features rules that out. */
export type Trait =
  | 'binary'
  | 'event'
  | 'counts'
  | 'penalty'
  | 'rounds'
  | 'standardErrors'
  | 'sandwich'
  | 'likelihood'
  | 'randomSplit'
  | 'holdOut'
  | 'bootstrap'
  | 'trainingSet'
  | 'selection'
  | 'manyClasses'
  | 'otherMethods'
  | 'otherDesigns'
  | 'validation'
  | 'aucTests'
  | 'profile'
  | 'probabilities'
  | 'averages'
  | 'residuals'
  | 'evidence'
  | 'sql'
  | 'imputation'
  | 'eachRow'
  | 'training'
  | 'python'
  | 'r'
  | 'pyspark';

export type Reason = () => string;

export interface Feature {
  name: () => string;
  isOn(settings: Settings): boolean;
  /** The change that turns it off. */
  off(settings: Settings): Partial<Settings>;
  needs?: readonly Trait[];
  rulesOut?: Partial<Record<Trait, Reason>>;
  /** For a detail of another choice: whether that has been made, and what to say if not. */
  within?: [holds: (settings: Settings) => boolean, reason: Reason];
  /** Whether it is `quiet` when set aside, as a mere detail is, or `harmless`, and so no reason to refuse a command. */
  ifUnused?: 'quiet' | 'harmless';
}

/** A feature that is on when any of some settings is not at its default. */
export function setting(...keys: (keyof Settings)[]): Pick<Feature, 'isOn' | 'off'> {
  return {
    isOn: (settings) => keys.some((key) => JSON.stringify(settings[key]) !== JSON.stringify(DEFAULT_SETTINGS[key])),
    off: () => Object.fromEntries(keys.map((key) => [key, DEFAULT_SETTINGS[key]])),
  };
}

export const hasPenalty = ({ lambda, select }: Settings): boolean => !!lambda && select !== 'lasso';
export const isValidated = ({ folds, testFraction, bootstrap }: Settings): boolean =>
  (folds ?? testFraction ?? bootstrap) !== null;
export const choosesLambda = ({ lambda, select }: Settings): boolean =>
  typeof lambda === 'string' || (select === 'lasso' && lambda === null);
