import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { ColumnInfo } from '../../src/core/analyses/data/overview';
import { useEditor } from '../editor';
import { Dropdown, TextBox, type Choices } from './toolkit';

export function Select<T>(props: {
  label: string;
  value: T;
  choices: Choices<T>;
  onChange: (value: T) => void;
}): VNode {
  return (
    <div class="field">
      <span class="label">{props.label}</span>
      <Dropdown {...props} />
      {[...new Set(props.choices.flatMap(([, , objection]) => objection ?? []))].map((objection) => (
        <span class="note">{objection}</span>
      ))}
    </div>
  );
}

export const asChoices = (values: readonly string[]): Choices<string> => values.map((value) => [value, value]);

interface ColumnSelectProps {
  label: string;
  value: string | null;
  onChange: (name: string | null) => void;
  /** The columns to choose from, if not those of the prepared data. */
  among?: readonly ColumnInfo[];
  where?: (column: ColumnInfo) => boolean;
  /** What choosing no column is called. Without it, a column must be chosen. */
  none?: string;
}

export function ColumnSelect({ among, where = () => true, none, ...props }: ColumnSelectProps): VNode {
  const { columns } = useEditor();
  const names = (among ?? columns).filter(where).map(({ name }) => name);
  const blank: Choices<null> = none !== undefined || props.value === null ? [[null, none ?? t('Choose…')]] : [];
  return <Select<string | null> {...props} choices={[...blank, ...asChoices(names)]} />;
}

/** A text field that says why it cannot take what was typed. */
export function CheckedText({
  problemWith,
  onCommit,
  ...props
}: Parameters<typeof TextBox>[0] & { problemWith: (typed: string) => string | undefined }): VNode {
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => setProblem(undefined), [props.value]);
  const commit = (typed: string): void => {
    setProblem(problemWith(typed));
    if (problemWith(typed) === undefined) onCommit(typed);
  };
  return (
    <div class="field">
      <TextBox {...props} onCommit={commit} onInput={(typed) => (setProblem(undefined), props.onInput?.(typed))} />
      {problem && (
        <p class="field-problem" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

interface NumberProps {
  label: string;
  value: number | null;
  range: [least: number, most: number];
  isWhole?: boolean;
  /** What an empty field means. Without it, the field cannot be empty. */
  empty?: string;
  onChange: (value: number | null) => void;
}

export function NumberField({ label, value, range: [least, most], isWhole, empty, onChange }: NumberProps): VNode {
  const problemWith = (typed: string): string | undefined => {
    const number = typed.trim() === '' ? NaN : Number(typed);
    if (
      (typed.trim() === '' && empty !== undefined) ||
      (number >= least && number <= most && (!isWhole || Number.isInteger(number)))
    )
      return undefined;
    return isWhole
      ? t('Type a whole number from {0} to {1}.', least, most)
      : t('Type a number from {0} to {1}.', least, most);
  };
  return (
    <CheckedText
      label={label}
      value={value === null ? '' : String(value)}
      placeholder={empty}
      problemWith={problemWith}
      onCommit={(typed) => onChange(typed.trim() === '' ? null : Number(typed))}
    />
  );
}

interface SliderProps {
  label: string;
  value: number;
  shown: string;
  range: [least: number, most: number, step: number];
  onMove: (value: number) => void;
  onRelease?: (value: number) => void;
}

export function Slider({ label, value, shown, range: [min, max, step], onMove, onRelease }: SliderProps): VNode {
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        {...{ min, max, step, value }}
        aria-valuetext={shown}
        onInput={(event) => onMove(event.currentTarget.valueAsNumber)}
        onChange={(event) => onRelease?.(event.currentTarget.valueAsNumber)}
      />
      <span class="slider-value" aria-hidden="true">
        {shown}
      </span>
    </label>
  );
}

/** Its content is not built until it is opened, so a folded table or grid costs nothing. */
export function Fold({
  title,
  startsOpen = false,
  children,
}: {
  title: string;
  startsOpen?: boolean;
  children: ComponentChildren;
}): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && <div class="fold-body">{children}</div>}
    </details>
  );
}

export const splitList = (text: string): string[] =>
  text
    .split(/[,，]/)
    .map((item) => item.trim())
    .filter((item) => item !== '');

export function DecimalsSelect(props: {
  label: string;
  value: number | null;
  onChange: (count: number | null) => void;
}): VNode {
  const counts: Choices<number> = [0, 1, 2, 3, 4, 5, 6].map((count) => [count, String(count)]);
  return <Select<number | null> {...props} choices={[[null, t('Automatic')], ...counts]} />;
}
