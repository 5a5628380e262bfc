import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { Icon } from './icons';
import { Button } from './toolkit';

/** Moves the item at one place of a list up or down. */
export function MoveButtons({
  name,
  items,
  at,
  onChange,
}: {
  name: string;
  items: readonly string[];
  at: number;
  onChange: (items: string[]) => void;
}): VNode {
  const button = (icon: 'up' | 'down', label: string, to: number): VNode => {
    const isPossible = to >= 0 && to < items.length;
    return (
      <Button
        look="icon"
        label={label}
        disabled={!isPossible}
        onClick={() => isPossible && onChange(items.with(at, items[to]).with(to, items[at]))}
      >
        <Icon name={icon} />
      </Button>
    );
  };
  return (
    <>
      {button('up', t('Move {0} up', name), at - 1)}
      {button('down', t('Move {0} down', name), at + 1)}
    </>
  );
}
