import type { VNode } from 'preact';
import type { Choices } from './toolkit';

interface TabsProps<T> {
  /** The id of the element that the tabs fill. */
  panel: string;
  choices: Choices<T>;
  value: T;
  onChoose: (value: T) => void;
}

export function Tabs<T extends string>({ panel, choices, value, onChoose }: TabsProps<T>): VNode {
  const onKeyDown = ({ key, currentTarget }: KeyboardEvent): void => {
    const move = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? choices.length - 1 : 0;
    if (move === 0) return;
    const next = (choices.findIndex(([own]) => own === value) + move) % choices.length;
    (currentTarget as HTMLElement).querySelectorAll('button')[next].focus();
    onChoose(choices[next][0]);
  };
  return (
    <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
      {choices.map(([own, name]) => (
        <button
          role="tab"
          id={`${panel}-tab-${own}`}
          aria-selected={own === value}
          aria-controls={panel}
          tabIndex={own === value ? 0 : -1}
          onClick={() => onChoose(own)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
