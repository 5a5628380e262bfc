import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Field } from '../../src/core/analyses/predict/compute';
import { asChoices, Select } from '../controls/fields';
import { TextBox } from '../controls/toolkit';
import { useKept } from '../use-kept';
/** The one typed case, which the Predict page and the nomogram share. */
export const useTypedCase = (): ReturnType<typeof useKept<Field[]>> => useKept<Field[]>('case', []);

interface Props {
  fields: readonly Field[];
  typed: readonly Field[];
  onChange: (typed: Field[]) => void;
}

export function CaseFields({ fields, typed, onChange }: Props): VNode {
  const field = ({ name, value: first, levels }: Field): VNode => {
    const value = typed.find((own) => own.name === name)?.value ?? first;
    const change = (text: string): void =>
      onChange([...typed.filter((own) => own.name !== name), { name, value: text }]);
    return levels ? (
      <Select
        key={name}
        label={name}
        value={value}
        choices={[...asChoices(levels), ['', t('(missing)')]]}
        onChange={change}
      />
    ) : (
      <TextBox key={name} label={name} value={value} onInput={change} onCommit={change} />
    );
  };
  return <>{fields.map(field)}</>;
}
