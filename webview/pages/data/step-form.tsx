import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ColumnInfo } from '../../../src/core/analyses/data/overview';
import { parseExpression } from '../../../src/core/language/expression';
import { attempt, refuse } from '../../../src/core/report/notice';
import { validated } from '../../../src/core/spec/json-file';
import { type Step, StepSchema } from '../../../src/core/spec/steps';
import { ColumnSelect, splitList } from '../../controls/fields';
import { LevelOrder } from '../../controls/level-order';
import { Button, Checkbox, TextBox } from '../../controls/toolkit';
import { useEditor } from '../../editor';

/** A step as it is being typed: numbers are still text. */
interface Draft {
  column: string | null;
  levels: string[];
  name: string;
  entry: string;
}

interface Form {
  title: string;
  where?: (column: ColumnInfo) => boolean;
  levels?: 'tick' | 'order';
  /** The label and the starting text of each of the two text fields. */
  name?: [string, string];
  entry?: [string, string, placeholder?: string];
  build(draft: Draft): object;
}

const isNumber = ({ kind }: ColumnInfo): boolean => kind === 'number';
const hasLevels = ({ levels }: ColumnInfo): boolean => !!levels;

function number(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) refuse('syntax', t('It must be a number.'));
  return Number(text);
}

const expression = (text: string): string => (parseExpression(text), text.trim());

export function stepForms(): Record<Step['kind'], Form> {
  return {
    filter: {
      title: t('Filter rows'),
      entry: [t('Keep rows where'), '', 'age >= 18 and town != "East"'],
      build: ({ entry }) => ({ condition: expression(entry) }),
    },
    derive: {
      title: t('Derive a column'),
      name: [t('New column'), ''],
      entry: [t('Expression'), '', 'weight / height^2'],
      build: ({ name, entry }) => ({ name, expression: expression(entry) }),
    },
    merge: {
      title: t('Merge levels'),
      where: hasLevels,
      levels: 'tick',
      name: [t('Merged level'), ''],
      build: ({ column, levels, name }) => ({ column, levels, into: name || levels.join('/') }),
    },
    order: {
      title: t('Order levels'),
      where: hasLevels,
      levels: 'order',
      build: ({ column, levels }) => ({ column, levels }),
    },
    pool: {
      title: t('Pool rare levels'),
      where: (column) => column.levelCount !== undefined,
      name: [t('Merged level'), t('Other')],
      entry: [t('Fewer rows than'), '20'],
      build: ({ column, name, entry }) => ({ column, fewerThan: number(entry), into: name }),
    },
    bin: {
      title: t('Bin at cut points'),
      where: isNumber,
      entry: [t('Cut points'), '', '20, 30, 40'],
      build: ({ column, entry }) => ({ column, cuts: splitList(entry).map(number) }),
    },
    'bin-quantiles': {
      title: t('Bin into equal groups'),
      where: ({ kind }) => kind !== 'category',
      entry: [t('Groups'), '4'],
      build: ({ column, entry }) => ({ column, groups: number(entry) }),
    },
    rescale: {
      title: t('Rescale'),
      where: ({ kind }) => kind !== 'category',
      entry: [t('Per'), '10'],
      build: ({ column, entry }) => ({ column, per: number(entry) }),
    },
    'missing-level': {
      title: t('Make missing a level'),
      where: (column) => column.levelCount !== undefined,
      name: [t('Level'), t('Missing')],
      build: ({ column, name }) => ({ column, level: name }),
    },
    'fill-median': { title: t('Fill missing with the median'), where: isNumber, build: ({ column }) => ({ column }) },
    fill: {
      title: t('Fill missing with a value'),
      where: isNumber,
      entry: [t('Value'), '0'],
      build: ({ column, entry }) => ({ column, value: number(entry) }),
    },
  };
}

function draftOf(step: Step): Draft {
  const {
    kind: _,
    column = null,
    levels = [],
    name,
    into,
    level,
    last: _last,
    ...entries
  } = step as Partial<{
    kind: string;
    column: string;
    levels: string[];
    name: string;
    into: string;
    level: string;
    last: boolean;
  }>;
  return { column, levels, name: name ?? into ?? level ?? '', entry: Object.values(entries).flat().join(', ') };
}

export function StepForm({
  kind,
  step,
  onDone,
}: {
  kind: Step['kind'];
  step?: Step;
  onDone: (step?: Step) => void;
}): VNode {
  const { columns } = useEditor();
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
