import type { VNode } from 'preact';
import { MoveButtons } from './move-buttons';

export function LevelOrder({
  label,
  levels,
  onChange,
}: {
  label: string;
  levels: readonly string[];
  onChange: (levels: string[]) => void;
}): VNode {
  return (
    <div class="field">
      <span class="label">{label}</span>
      <ol class="item-list" aria-label={label}>
        {levels.map((level, at) => (
          <li key={level}>
            <span>{level}</span>
            <MoveButtons name={level} items={levels} at={at} onChange={onChange} />
          </li>
        ))}
      </ol>
    </div>
  );
}
