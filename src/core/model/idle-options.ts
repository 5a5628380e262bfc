// Options that do no harm, but that nothing in this model reads. Those that contradict another are in check-options.
import { t } from '@vscode/l10n';
import { writeName } from '../language/tokens';
import { info, modelRemedy, type Notice, type Remedy, warning } from '../report/notice';
import type { Coding } from '../spec/coding';
import { isAscent, type ModelSpec, newModel } from '../spec/model';
import type { Table } from '../table/table';
import { quoted, suggestion } from '../text/phrases';
import { isBinary, isPenalised, isValidated, suggestsThresholds } from './check-options';
import { categoryNamed } from './coding/columns';
import type { Outcome } from './outcome';
import type { Setup } from './setup';

const IDLE: { isIdle(spec: ModelSpec): boolean; message(): string; settings: (keyof ModelSpec)[] }[] = [
  {
    isIdle: (spec) => !isPenalised(spec),
    message: () => t('Alpha has no effect without a penalty.'),
    settings: ['alpha'],
  },
  {
    isIdle: (spec) => !isPenalised(spec) && !isAscent(spec.method),
    message: () => t('Scaling the columns has no effect without a penalty or an ascent method.'),
    settings: ['standardize'],
  },
  {
    isIdle: (spec) =>
      !(spec.method === 'stochastic-decay' || (spec.method === 'stochastic' && !spec.tutorial)) &&
      spec.lambda !== 'cv' &&
      (!isValidated(spec) || spec.splitDate !== null),
    message: () => t('The seed has no effect, because nothing in this fit is random.'),
    settings: ['seed'],
  },
  {
    isIdle: (spec) => !isBinary(spec) || !suggestsThresholds(spec),
    message: () => t('The costs of errors have no effect unless thresholds are suggested, for a binary outcome.'),
    settings: ['missCost', 'falseAlarmCost'],
  },
];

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
  const defaults = newModel();
  const reset = (change: Partial<ModelSpec>): Remedy => modelRemedy(t('Reset the option'), change);
  const options = IDLE.filter(
    (rule) => rule.isIdle(spec) && rule.settings.some((key) => spec[key] !== defaults[key]),
  ).map((rule) =>
    info('unused-option', rule.message(), reset(Object.fromEntries(rule.settings.map((key) => [key, defaults[key]])))),
  );
  const references = spec.references.flatMap(({ column }) => {
    const message = idleReference(column, table, coding, outcome);
    const others = spec.references.filter((other) => other.column !== column);
    return message === undefined ? [] : [warning('unused-reference', message, reset({ references: others }))];
  });
  return [...options, ...references];
}
