import type { EstimatorSpec } from '../../spec/model';
import type { AscentMethod } from '../../spec/settings';

export type AscentSpec = Extract<EstimatorSpec, { method: AscentMethod }>;

export interface AscentSettings {
  method: AscentMethod;
  /** Null until one is chosen from the data. */
  stepSize: number | null;
  rounds: number;
  start: number;
  standardize: boolean;
  /** The tutorial's rules: rows in file order for `stochastic`, no averaging and no early stop. */
  isTutorial: boolean;
  seed: number;
}

const TUTORIAL = {
  gradient: { step: 0.00001, rounds: 300 },
  stochastic: { step: 0.01, rounds: 1 },
  'stochastic-decay': { step: 4, rounds: 150 },
};

export function ascentSettings(spec: AscentSpec, seed: number, cases: number): AscentSettings {
  const { method, tutorial: isTutorial } = spec;
  const preset = isTutorial ? TUTORIAL[method] : undefined;
  // Small data needs many passes to average out the noise of single rows, and large data few.
  const rounds = method === 'gradient' ? 20_000 : Math.max(24, Math.min(1000, Math.round(1e7 / cases)));
  const standardize = spec.standardize ?? !isTutorial;
  // The tutorial's gradient step suits its raw columns. On scaled ones it would barely move.
  const presetStep = method === 'gradient' && standardize ? undefined : preset?.step;
  return {
    method,
    isTutorial,
    seed,
    standardize,
    stepSize: spec.stepSize ?? presetStep ?? null,
    rounds: spec.iterations ?? preset?.rounds ?? rounds,
    start: spec.start ?? (isTutorial ? 1 : 0),
  };
}
