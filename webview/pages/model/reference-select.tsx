import { createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Answer } from '../../../src/core/protocol/queries';
import { asChoices, Select } from '../../controls/fields';
import { useEditor } from '../../editor';
import type { Asked } from '../../use-query';

export const FittedLevels = createContext<Asked<Answer<'references'>> | undefined>(undefined);

/** It shows the reference that was fitted, and offers the levels that the rows in use have. */
export function ReferenceSelect({ column, levels, label }: { column: string; levels: string[]; label: string }): VNode {
  const {
    model: { references },
    changeModel,
  } = useEditor();
  const asked = useContext(FittedLevels);
  const fitted = asked?.value?.find((own) => own.label === column);
  const chosen = references.find((own) => own.column === column)?.level;
  const choose = (level: string): void =>
    changeModel({ references: [...references.filter((other) => other.column !== column), { column, level }] });
  return (
    <Select
      label={label}
      value={(asked?.isPending ? (chosen ?? fitted?.reference) : (fitted?.reference ?? chosen)) ?? levels[0]}
      choices={asChoices(levels.filter((level) => fitted?.levels.includes(level) ?? true))}
      onChange={choose}
    />
  );
}
