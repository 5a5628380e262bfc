import { parseFormula } from '../language/formula';
import { reconciled } from '../model/check-options';
import { attempt } from '../report/notice';
import { validated } from '../spec/json-file';
import { ModelSchema, type ModelSpec } from '../spec/model';

/** The model as the user has asked for it, with the options that do not apply at present. */
export function asWanted({ setAside, ...model }: ModelSpec): ModelSpec {
  return (setAside && attempt(() => validated(ModelSchema, { ...model, ...setAside })).value) ?? model;
}

/** Sets aside the options that do not go with the others, so that they come back when they do. */
export function asApplied(wanted: ModelSpec): ModelSpec {
  const applied = reconciled(wanted);
  const aside = Object.entries(wanted).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(applied[key as keyof ModelSpec]),
  );
  return aside.length === 0 ? applied : { ...applied, setAside: Object.fromEntries(aside) };
}

const outcomeOf = ({ formula }: ModelSpec): string | undefined => attempt(() => parseFormula(formula).outcome).value;

export function changedModel(model: ModelSpec, change: Partial<ModelSpec>): ModelSpec {
  const before = asWanted(model);
  const wanted = { ...before, ...change };
  // The form lists only the results that apply, so its list says nothing of the others.
  if (change.with)
    wanted.with = [...new Set([...change.with, ...before.with.filter((extra) => !model.with.includes(extra))])];
  const [was, is] = [outcomeOf(before), outcomeOf(wanted)];
  const isOtherEvent =
    was !== is ? !!was && !!is : before.event !== null && wanted.event !== null && before.event !== wanted.event;
  // A threshold was chosen for one event's probabilities.
  if (isOtherEvent && change.threshold === undefined && typeof wanted.threshold === 'number') wanted.threshold = 0.5;
  return asApplied(wanted);
}
