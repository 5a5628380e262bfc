// Settings that the user has made, and that nothing in this model reads.
import { t } from '@vscode/l10n';
import { writeName } from '../language/tokens';
import { modelRemedy, type Notice, type Remedy, warning } from '../report/notice';
import { unusedNotices } from '../settings/compatibility';
import { wantedSettings } from '../settings/nesting';
import type { Coding } from '../spec/coding';
import type { Settings } from '../spec/settings';
import type { Table } from '../table/table';
import { quoted, suggestion } from '../text/phrases';
import { categoryNamed } from './coding/columns';
import type { Outcome } from './outcome';
import type { Setup } from './setup';

function idleReference(column: string, table: Table, coding: Coding, outcome: Outcome): string | undefined {
  const names = table.columns.map(({ name }) => name);
  if (categoryNamed(coding, column) || (column === outcome.name && outcome.family === 'multinomial')) return undefined;
  if (!names.includes(column))
    return `${t('A reference level is set for {0}, which is not a column.', quoted(column))} ${suggestion(column, names)}`;
  if (column === outcome.name)
    return t(
      'A reference level is set for the outcome {0}. Only a multinomial model has one: choose the event or the order.',
      quoted(column),
    );
  return coding.variables.some(({ label }) => label === column)
    ? t(
        'A reference level is set for {0}, but the model treats it as a number. Write C({1}) to treat it as categories.',
        quoted(column),
        writeName(column),
      )
    : t('A reference level is set for {0}, which is not among the categories of this model.', quoted(column));
}

export function idleOptionNotices({ spec, prepared: { table }, coding, outcome }: Setup): Notice[] {
  const reset = (change: Partial<Settings>): Remedy => modelRemedy(t('Reset the option'), change);
  const references = spec.references.flatMap(({ column }) => {
    const message = idleReference(column, table, coding, outcome);
    const others = spec.references.filter((other) => other.column !== column);
    return message === undefined ? [] : [warning('unused-reference', message, reset({ references: others }))];
  });
  return [...unusedNotices(wantedSettings(spec)), ...references];
}
