// The only module that knows the toolkit, which is no longer maintained. Replacing it means rewriting this file.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeTextArea,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import { h, type ComponentChildren, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

provideVSCodeDesignSystem().register(vsCodeButton(), vsCodeCheckbox(), vsCodeTextArea(), vsCodeTextField());

type Control = HTMLElement & { value: string; checked: boolean };
const element = h as (tag: string, props: object, ...children: ComponentChildren[]) => VNode;

interface ButtonProps {
  onClick: () => void;
  look?: 'primary' | 'secondary' | 'icon';
  /** The name of a button whose content is only a symbol. */
  label?: string;
  /** More about it, on hovering. */
  title?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Button({
  onClick,
  look = 'secondary',
  label,
  title = label,
  disabled = false,
  children,
}: ButtonProps): VNode {
  return element('vscode-button', { 'aria-label': label, appearance: look, title, disabled, onClick }, children);
}

export function Checkbox({
  checked,
  onChange,
  children,
}: {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}): VNode {
  const ref = useRef<Control>(null);
  const isSetting = useRef(false);
  // The toolkit raises "change" when it is set from code too, and that must not come back as an edit.
  useLayoutEffect(() => {
    isSetting.current = true;
    if (ref.current) ref.current.checked = checked;
    isSetting.current = false;
  }, [checked]);
  return element(
    'vscode-checkbox',
    { ref, onChange: () => isSetting.current || onChange(!!ref.current?.checked) },
    children,
  );
}

export type Choices<T> = readonly (readonly [
  value: T,
  label: string,
  /** Why it cannot be chosen. */ objection?: string,
])[];

/**
 * The one control that is not the toolkit's. Its dropdown shows a stale value when the options change, which here would
 * misreport the model, and it builds a shadow tree for each of what may be thousands of columns.
 */
export function Dropdown<T>({
  label,
  value,
  choices,
  onChange,
}: {
  label: string;
  value: T;
  choices: Choices<T>;
  onChange: (value: T) => void;
}): VNode {
  // A value that is not among the choices, such as a column that has gone, is shown for what it is.
  const all: Choices<T> = choices.some(([own]) => own === value)
    ? choices
    : [[value, value === null ? '' : String(value)], ...choices];
  return (
    <select
      aria-label={label}
      value={String(all.findIndex(([own]) => own === value))}
      onChange={(event) => onChange(all[event.currentTarget.selectedIndex][0])}
    >
      {all.map(([, text, objection], at) => (
        <option value={String(at)} disabled={!!objection} title={objection}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface TextProps {
  label: string;
  value: string;
  /** Called on Enter or on leaving the field. */
  onCommit: (value: string) => void;
  onInput?: (value: string) => void;
  placeholder?: string;
  rows?: number;
}

export function TextBox({ label, value, onCommit, onInput, placeholder = '', rows }: TextProps): VNode {
  const ref = useRef<Control>(null);
  useLayoutEffect(() => {
    if (ref.current) ref.current.value = value;
  }, [value]);
  const commit = (): void => void (ref.current && ref.current.value !== value && onCommit(ref.current.value));
  const onKeyDown = (event: KeyboardEvent): void => {
    // While there is typing to undo, Ctrl+Z belongs to the field and not to the analysis.
    if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key) && ref.current?.value !== value)
      event.stopPropagation();
    // What is typed but not yet entered is saved too.
    if ((event.ctrlKey || event.metaKey) && /^s$/i.test(event.key)) commit();
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    commit();
  };
  const props = {
    ref,
    placeholder,
    rows,
    resize: rows && 'vertical',
    spellcheck: false,
    onChange: commit,
    onKeyDown,
    onInput: () => onInput?.(ref.current?.value ?? ''),
  };
  return element(rows ? 'vscode-text-area' : 'vscode-text-field', props, label);
}
