import type { VNode } from 'preact';

const PATHS = {
  copy: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  done: 'M2.5 8.5l4 4 7-9',
  save: 'M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11',
  table: 'M2.5 2.5h11v11h-11zM2.5 6.5h11M2.5 10h11M6.5 2.5v11',
  report: 'M3.5 1.5h6l3 3v10h-9zM8 6.5v5M5.5 9h5',
  reported: 'M3.5 1.5h6l3 3v10h-9zM5.5 9l2 2 3-4',
  remove: 'M3.5 3.5l9 9M12.5 3.5l-9 9',
  edit: 'M2.5 13.5l1-3.5 7.5-7.5 2.5 2.5-7.5 7.5z',
  up: 'M8 13V3M4 7l4-4 4 4',
  down: 'M8 3v10M4 9l4 4 4-4',
  sort: 'M5 6l3-3 3 3M5 10l3 3 3-3',
  first: 'M4 3v10M12 3L6 8l6 5z',
  back: 'M10.5 3l-5 5 5 5',
  forward: 'M5.5 3l5 5-5 5',
  last: 'M12 3v10M4 3l6 5-6 5z',
};

export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
