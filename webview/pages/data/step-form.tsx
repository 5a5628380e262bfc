import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { renameProblem } from '../../../src/core/editing/predictors';
import { attempt, refuse } from '../../../src/core/report/notice';
import { validated } from '../../../src/core/spec/json-file';
import { type Step, StepSchema } from '../../../src/core/spec/steps';
import { ColumnSelect } from '../../controls/fields';
import { LevelOrder } from '../../controls/level-order';
import { Button, Checkbox, TextBox } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { useQuery } from '../../use-query';
import { type Draft, draftOf, type Form, stepForms } from './step-kinds';

export function StepForm({
  kind,
  step,
  index,
  onDone,
}: {
  kind: Step['kind'];
  step?: Step;
  index: number;
  onDone: (step?: Step) => void;
}): VNode {
  const editor = useEditor();
  // A step works on the columns as they are before it, and not on its own result.
  const before = useQuery<'columns-before'>({ kind: 'columns-before', step: index }, editor.dataKey);
  const columns = before.value ?? (step ? [] : editor.columns);
  const form = stepForms()[kind];
  const [draft, setDraft] = useState<Draft>(
    step ? draftOf(step) : { column: null, levels: [], name: form.name?.[1] ?? '', entry: form.entry?.[1] ?? '' },
  );
  const [problem, setProblem] = useState<string>();
  const change = (part: Partial<Draft>): void => setDraft((old) => ({ ...old, ...part }));
  const levelsOf = (name: string | null): string[] => columns.find((column) => column.name === name)?.levels ?? [];
  const submit = (): void => {
    const built = attempt(() => {
      if (
        (form.where && draft.column === null) ||
        (form.levels && draft.levels.length === 0) ||
        (form.entry && draft.entry.trim() === '') ||
        (kind === 'derive' && draft.name.trim() === '')
      )
        refuse('incomplete', t('Fill in every field.'));
      const taken =
        kind === 'derive' && renameProblem(editor.columns, step?.kind === 'derive' ? step.name : '', draft.name);
      if (taken) refuse('repeated-name', taken);
      return validated(StepSchema, { kind, ...form.build({ ...draft, name: draft.name.trim() }) });
    });
    if (built.problem) setProblem(built.problem.message);
    else onDone(built.value);
  };
  const text = (key: 'name' | 'entry', [label, , placeholder]: NonNullable<Form['entry']>): VNode => (
    <TextBox
      label={label}
      placeholder={placeholder}
      value={draft[key]}
      onInput={(typed) => change({ [key]: typed })}
      onCommit={(typed) => change({ [key]: typed })}
    />
  );
  return (
    <div
      class="step-form"
      role="group"
      aria-label={form.title}
      onKeyDown={(event) =>
        event.key === 'Enter' &&
        !event.isComposing &&
        (event.target as Element).matches('vscode-text-field') &&
        submit()
      }
    >
      <strong>{form.title}</strong>
      {form.where && (
        <ColumnSelect
          label={t('Of the column')}
          value={draft.column}
          among={columns}
          where={form.where}
          onChange={(column) => change({ column, levels: form.levels === 'order' ? levelsOf(column) : [] })}
        />
      )}
      {form.levels === 'order' && (
        <LevelOrder label={t('Order')} levels={draft.levels} onChange={(levels) => change({ levels })} />
      )}
      {form.levels === 'tick' && (
        <div class="tick-list">
          {[...new Set([...(step && 'levels' in step ? step.levels : []), ...levelsOf(draft.column)])].map((level) => (
            <Checkbox
              key={level}
              checked={draft.levels.includes(level)}
              onChange={(isIn) =>
                change({ levels: isIn ? [...draft.levels, level] : draft.levels.filter((other) => other !== level) })
              }
            >
              {level}
            </Checkbox>
          ))}
        </div>
      )}
      {form.name && text('name', form.name)}
      {form.entry && text('entry', form.entry)}
      {kind === 'filter' && (
        <Checkbox checked={!!draft.trainingOnly} onChange={(trainingOnly) => change({ trainingOnly })}>
          {t('For training only, not for scoring')}
        </Checkbox>
      )}
      {problem && (
        <p class="field-problem" role="alert">
          {problem}
        </p>
      )}
      <div class="buttons">
        <Button look="primary" onClick={submit}>
          {t('Apply')}
        </Button>
        <Button onClick={() => onDone()}>{t('Cancel')}</Button>
      </div>
    </div>
  );
}
