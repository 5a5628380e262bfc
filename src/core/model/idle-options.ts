// Settings that the user has made, and that nothing in this model reads.
import { t } from '@vscode/l10n';
import { writeName } from '../language/tokens';
import { info, modelRemedy, warning, type Notice, type Remedy } from '../report/notice';
import { unusedNotices } from '../settings/compatibility';
import { wantedSettings } from '../settings/nesting';
import type { Coding } from '../spec/coding';
import type { Settings } from '../spec/settings';
import { weighingsIn } from '../spec/steps';
import type { Table } from '../table/table';
import { quoted, suggestion } from '../text/phrases';
import { categoryNamed } from './coding/columns';
import { levelsOf, moderatorsOf, predictorsOf, scaleOf } from './effects/predictors';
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

export function idleOptionNotices(setup: Setup): Notice[] {
  const {
    spec,
    prepared: { table },
    coding,
    outcome,
  } = setup;
  const predictors = spec.references.length + spec.results.at.length > 0 ? predictorsOf(setup) : [];
  const isCurve = (column: string): boolean =>
    predictors.some(({ name, shape }) => name === column && shape === 'curve');
  const isModerator = (column: string): boolean =>
    predictors.some(
      (own) => !levelsOf(setup, own) && scaleOf(setup, own).name === column && moderatorsOf(own, predictors).length > 0,
    );
  const reset = (change: Partial<Settings>): Remedy => modelRemedy(t('Reset the option'), change);
  const references = spec.references.flatMap(({ column }) => {
    const message = isCurve(column) ? undefined : idleReference(column, table, coding, outcome);
    const others = spec.references.filter((other) => other.column !== column);
    return message === undefined ? [] : [warning('unused-reference', message, reset({ references: others }))];
  });
  const stated = spec.results.at
    .filter(({ column }) => !isModerator(column))
    .map((own) =>
      info(
        'unused-option',
        t('Values are stated for {0}, which is not a number in an interaction of this model.', quoted(own.column)),
        reset({ at: spec.results.at.filter((other) => other !== own) }),
      ),
    );
  const weighed = weighingsIn(setup.prepared.steps).map(({ of }) => of);
  const { bins } = spec.scorecard;
  const binned = bins
    .filter(({ column }) => !weighed.includes(column))
    .map((own) =>
      info(
        'unused-option',
        t('Bins are set for {0}, which is not in a woe() term of this model.', quoted(own.column)),
        reset({ bins: bins.filter((other) => other !== own) }),
      ),
    );
  return [...unusedNotices(wantedSettings(spec)), ...references, ...stated, ...binned];
}
