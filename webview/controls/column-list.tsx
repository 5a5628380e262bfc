import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { asChoices, Select } from './fields';
import { Icon } from './icons';
import { Button } from './toolkit';

interface Props {
  label: string;
  chosen: readonly string[];
  among: readonly string[];
  onChange: (names: string[]) => void;
}

/** A few columns out of many: a list to add one from, and a button to remove each. */
export function ColumnList({ label, chosen, among, onChange }: Props): VNode {
  return (
    <div class="field">
      <Select<string | null>
        label={label}
        value={null}
        choices={[[null, t('Add…')], ...asChoices(among.filter((name) => !chosen.includes(name)))]}
        onChange={(name) => name !== null && onChange([...chosen, name])}
      />
      <ul class="item-list">
        {chosen.map((name) => (
          <li key={name}>
            <span>{name}</span>
            <Button
              look="icon"
              label={t('Remove {0}', name)}
              onClick={() => onChange(chosen.filter((other) => other !== name))}
            >
              <Icon name="remove" />
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}
