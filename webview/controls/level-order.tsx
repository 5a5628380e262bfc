import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { Icon } from './icons';
import { Button } from './toolkit';

export function LevelOrder({
  label,
  levels,
  onChange,
}: {
  label: string;
  levels: readonly string[];
  onChange: (levels: string[]) => void;
}): VNode {
  const swap = (at: number): void => onChange(levels.with(at, levels[at + 1]).with(at + 1, levels[at]));
  return (
    <div class="field">
      <span class="label">{label}</span>
      <ol class="item-list" aria-label={label}>
        {levels.map((level, at) => (
          <li key={level}>
            <span>{level}</span>
            <Button
              look="icon"
              label={t('Move {0} up', level)}
              disabled={at === 0}
              onClick={() => at > 0 && swap(at - 1)}
            >
              <Icon name="up" />
            </Button>
            <Button
              look="icon"
              label={t('Move {0} down', level)}
              disabled={at === levels.length - 1}
              onClick={() => at < levels.length - 1 && swap(at)}
            >
              <Icon name="down" />
            </Button>
          </li>
        ))}
      </ol>
    </div>
  );
}
