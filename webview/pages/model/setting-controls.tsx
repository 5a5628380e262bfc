// Controls for a model's settings. One that does not go with the others is disabled, with the reason.
import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import type { ColumnInfo } from '../../../src/core/analyses/data/overview';
import { reasonAgainst } from '../../../src/core/settings/compatibility';
import { COLUMN_SETTINGS, type Settings } from '../../../src/core/spec/settings';
import { ColumnSelect, Select } from '../../controls/fields';
import type { Choices } from '../../controls/toolkit';
import { useEditor } from '../../editor';

/** Holds controls that are of use only if `change` would apply. */
export function Allowed({ change, children }: { change: Partial<Settings>; children: ComponentChildren }): VNode {
  const reason = reasonAgainst(useEditor().settings, change);
  return (
    <fieldset disabled={!!reason}>
      {children}
      {reason && <span class="note">{reason}</span>}
    </fieldset>
  );
}

interface SelectProps<T> {
  label: string;
  value: T;
  choices: Choices<T>;
  changeFor: (value: T) => Partial<Settings>;
}

export function SettingSelect<T>({ choices, changeFor, ...props }: SelectProps<T>): VNode {
  const { settings, changeModel } = useEditor();
  return (
    <Select
      {...props}
      choices={choices.map(([value, label]) => [value, label, reasonAgainst(settings, changeFor(value))])}
      onChange={(value) => changeModel(changeFor(value))}
    />
  );
}

interface ColumnProps {
  setting: (typeof COLUMN_SETTINGS)[number];
  label: string;
  where?: (column: ColumnInfo) => boolean;
  /** What else changes when a column is chosen, or with null when none is. */
  also?: (name: string | null) => Partial<Settings>;
}

export function ColumnSetting({ setting, label, where, also }: ColumnProps): VNode {
  const { settings, changeModel } = useEditor();
  const changeFor = (name: string | null): Partial<Settings> => ({ ...also?.(name), [setting]: name });
  return (
    <Allowed change={changeFor(settings[setting] ?? '')}>
      <ColumnSelect
        label={label}
        none={t('None')}
        value={settings[setting]}
        where={where}
        onChange={(name) => changeModel(changeFor(name))}
      />
    </Allowed>
  );
}
