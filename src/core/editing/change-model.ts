import { parseFormula } from '../language/parse-formula';
import { attempt } from '../report/notice';
import { specOf, wantedSettings } from '../settings/nesting';
import type { ModelSpec } from '../spec/model';
import type { Settings } from '../spec/settings';

const outcomeNamed = ({ formula }: Settings): string | undefined => attempt(() => parseFormula(formula).outcome).value;

export function changedModel(model: ModelSpec, change: Partial<Settings>): ModelSpec {
  const before = wantedSettings(model);
  const wanted = { ...before, ...change };
  const was = outcomeNamed(before);
  const is = outcomeNamed(wanted);
  const isOtherEvent =
    was !== is ? !!was && !!is : before.event !== null && wanted.event !== null && before.event !== wanted.event;
  // A threshold was chosen for one event's probabilities.
  if (isOtherEvent && change.threshold === undefined && typeof wanted.threshold === 'number') wanted.threshold = 0.5;
  return specOf(wanted);
}
