import { t } from '@vscode/l10n';
import { LIMITS } from '../limits';
import { info, modelRemedy, type Notice, refuse, type Remedy } from '../report/notice';
import { binaryOf, type ModelSpec } from '../spec/model';
import type { FamilyName } from '../spec/settings';
import { asCategory, fewValues, levelsPresent, requireLevel } from '../table/levels';
import { knownOrder } from '../table/scales';
import { isAffirmative, isNegative } from '../table/spellings';
import type { CategoryColumn, Column } from '../table/table';
import { formatCount } from '../text/format';
import { quoted, quotedList } from '../text/phrases';

export interface Outcome {
  name: string;
  family: FamilyName;
  /** For a binary outcome, the rest and then the event. For a multinomial one, the reference first. */
  classes: string[];
  /** For a binary outcome, the values that make up the rest. */
  others: string[];
}

/** The classes whose probabilities are shown: the event, or else all. */
export const reportedClasses = ({ family, classes }: Outcome): number[] =>
  family === 'binary' ? [1] : classes.map((_, k) => k);

/** The value that means yes, where the two values say which it is. */
export function evidentEvent(levels: readonly string[]): string | undefined {
  if (levels.length !== 2) return undefined;
  if (levels.includes('1') && (levels.includes('0') || levels.includes('-1'))) return '1';
  const yes = levels.filter(isAffirmative);
  // A lone T or Y may stand for anything, unless it is set against a no.
  return yes.length === 1 && (!/^[ty]$/i.test(yes[0]) || levels.some(isNegative)) ? yes[0] : undefined;
}

/** The usual event: the affirmative value, or else the last, as in R. */
export const defaultEvent = (levels: readonly string[]): string => evidentEvent(levels) ?? levels[levels.length - 1];

const useEvent = (event: string): Remedy =>
  modelRemedy(t('Model {0} against the rest', quoted(event)), { family: 'binary', event });

function refuseManyValues({ name, levels }: CategoryColumn): never {
  const family = (label: string, chosen: FamilyName): Remedy => modelRemedy(label, { family: chosen });
  const message = t(
    '{0} has {1} values: {2}. Choose a multinomial model, an ordinal model, or one value as the event against the rest.',
    quoted(name),
    levels.length,
    quotedList(levels),
  );
  refuse(
    'many-outcomes',
    message,
    family(t('Multinomial'), 'multinomial'),
    family(t('Ordinal'), 'ordinal'),
    useEvent(levels[levels.length - 1]),
  );
}

export function refuseOneValue(name: string, value: string): never {
  refuse(
    'one-outcome',
    t(
      'The outcome {0} is {1} on every row in use. A model needs rows with at least two different outcomes.',
      quoted(name),
      quoted(value),
    ),
  );
}

export function outcomeCategory(column: Column, spec: ModelSpec): CategoryColumn {
  const { event } = binaryOf(spec);
  const most = event === null ? LIMITS.classes : 1000;
  if (
    column.kind === 'category'
      ? column.levels.length > 1000 && event === null
      : !fewValues(column.values, Math.max(most, 100))
  ) {
    refuse(
      'many-outcomes',
      t(
        'The outcome {0} has too many different values. Bin it or derive a yes-or-no column from it, or name its trials if it counts successes.',
        quoted(column.name),
      ),
    );
  }
  return asCategory(column);
}

/** The event is chosen from the whole column, so that no filter or split can change its meaning. */
function binaryOutcome(
  column: CategoryColumn,
  present: readonly string[],
  chosen: string | null,
  notices: Notice[],
): Outcome {
  const { name } = column;
  const levels = column.levels.length > 2 && present.length === 2 && chosen === null ? present : column.levels;
  if (chosen === null && levels.length > 2) refuseManyValues(column);
  const event = chosen === null ? defaultEvent(levels) : column.levels[requireLevel(column, chosen)];
  const others = present.filter((level) => level !== event);
  if (!present.includes(event))
    refuse(
      'one-outcome',
      t(
        'No row in use has the event, {0} equal to {1}. Choose another event, or loosen the filters.',
        quoted(name),
        quoted(event),
      ),
    );
  if (chosen === null && evidentEvent(levels) === undefined) {
    notices.push(
      info(
        'event-assumed',
        t('The event was assumed to be {0}, the last value of {1} in sorted order.', quoted(event), quoted(name)),
        useEvent(others[0]),
      ),
    );
  }
  return { name, family: 'binary', classes: [others.length === 1 ? others[0] : t('not {0}', event), event], others };
}

function orderedClasses(column: CategoryColumn, present: readonly string[], given: readonly string[] | null): string[] {
  if (given === null)
    return (
      knownOrder(column, present) ??
      refuse(
        'order-needed',
        t(
          'An ordinal model needs the order of {0}, which its values do not show: {1}. Arrange them, lowest first.',
          quoted(column.name),
          quotedList(present, LIMITS.classes),
        ),
        modelRemedy(t('They are in order as listed'), { levels: [...present] }),
      )
    );
  const order = [...new Set(given.map((level) => column.levels[requireLevel(column, level)]))];
  const unplaced = present.filter((level) => !order.includes(level));
  if (unplaced.length > 0)
    refuse(
      'incomplete-order',
      t('The order of {0} leaves out {1}. List every value.', quoted(column.name), quotedList(unplaced)),
    );
  return order.filter((level) => present.includes(level));
}

export function resolveOutcome(column: CategoryColumn, rows: Int32Array, spec: ModelSpec, notices: Notice[]): Outcome {
  const { name } = column;
  const present = levelsPresent(column, rows);
  if (present.length === 1) refuseOneValue(name, present[0]);
  const { outcome } = spec;
  if (outcome.family === 'binary') return binaryOutcome(column, present, outcome.event, notices);
  const { family } = outcome;
  if (present.length > LIMITS.classes)
    refuse(
      'limit',
      t(
        'The outcome {0} has {1} values, and the limit is {2}. Merge some of them.',
        quoted(name),
        formatCount(present.length),
        LIMITS.classes,
      ),
    );
  if (family === 'ordinal')
    return { name, family, classes: orderedClasses(column, present, outcome.levels), others: [] };
  const chosen = spec.references.findLast((reference) => reference.column === name);
  const reference = chosen ? present[requireLevel({ name, levels: present }, chosen.level)] : present[0];
  return { name, family, classes: [reference, ...present.filter((level) => level !== reference)], others: [] };
}
