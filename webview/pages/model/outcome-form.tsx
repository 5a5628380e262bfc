import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { chooseOutcome } from '../../../src/core/editing/predictors';
import type { Formula } from '../../../src/core/language/formula';
import { wantedSettings } from '../../../src/core/settings/nesting';
import { isBinary } from '../../../src/core/spec/model';
import type { FamilyName } from '../../../src/core/spec/settings';
import { asChoices, ColumnSelect, Select } from '../../controls/fields';
import { LevelOrder } from '../../controls/level-order';
import { useEditor } from '../../editor';
import { ReferenceSelect } from './reference-select';

export function OutcomeForm({ formula }: { formula?: Formula }): VNode {
  const { model, settings, columns, edit, changeModel } = useEditor();
  const {
    name = '',
    levels = [],
    event,
    order: known,
  } = columns.find((column) => column.name === formula?.outcome) ?? {};
  const hasClasses = levels.length >= 2 && settings.trials === null;
  const family = isBinary(model) && settings.event === null && levels.length !== 2 ? null : settings.family;
  const chooseFamily = (chosen: FamilyName | null): void =>
    changeModel(
      chosen === 'binary'
        ? { family: chosen, event: wantedSettings(model).event ?? event }
        : { family: chosen ?? 'binary' },
    );
  const choose = (chosen: string | null): void =>
    columns.filter((column) => column.name === chosen).forEach((column) => edit(chooseOutcome(column)));
  const order = settings.levels
    ? [...settings.levels, ...levels.filter((level) => !settings.levels?.includes(level))]
    : (known ?? levels);
  return (
    <>
      <ColumnSelect
        label={t('Outcome')}
        value={formula?.outcome ?? null}
        where={({ isPredictor }) => isPredictor}
        onChange={choose}
      />
      {hasClasses && (levels.length > 2 || family !== 'binary') && (
        <Select<FamilyName | null>
          label={t('Kind of model')}
          value={family}
          onChange={chooseFamily}
          choices={[
            ...(family === null ? [[null, t('Choose…')] as const] : []),
            ['multinomial', t('Multinomial')],
            ['ordinal', t('Ordinal')],
            ['binary', t('One value against the rest')],
          ]}
        />
      )}
      {hasClasses && family === 'binary' && (
        <Select
          label={t('Event')}
          value={settings.event ?? event ?? ''}
          choices={asChoices(levels)}
          onChange={(chosen) => changeModel({ event: chosen })}
        />
      )}
      {hasClasses && family === 'multinomial' && (
        <ReferenceSelect label={t('Reference outcome')} column={name} levels={levels} />
      )}
      {hasClasses && family === 'ordinal' && (
        <LevelOrder
          label={t('Order, lowest first')}
          levels={order}
          onChange={(chosen) => changeModel({ levels: chosen })}
        />
      )}
    </>
  );
}
