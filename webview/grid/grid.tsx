import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Page, PageRequest } from '../../src/core/analyses/data/rows';
import type { Query } from '../../src/core/protocol/queries';
import { placeHeading } from '../../src/core/table/places';
import { Icon } from '../controls/icons';
import { AnswerView } from '../report/answer-view';
import { useQuery } from '../use-query';

const ROW_HEIGHT = 24;
const COLUMN_WIDTH = 136;
const LINE_WIDTH = 76;
/** Browsers cannot scroll much further. Beyond this, a pixel of scrolling stands for more than a pixel of rows. */
const MOST_HEIGHT = 12_000_000;
/** Pages start at multiples of these, so that small movements ask for nothing new. */
const ROW_STEP = 80;
const COLUMN_STEP = 16;

interface Viewport {
  row: number;
  column: number;
  rows: number;
  columns: number;
}

interface HeaderActions {
  sort?: PageRequest['sort'];
  onSort?: (column: string) => void;
  chosen?: string;
  onChoose?: (column: string) => void;
}

function Heading({
  column: { name, isNumber },
  sort,
  onSort,
  chosen,
  onChoose,
}: HeaderActions & { column: Page['columns'][number] }): VNode {
  const direction = sort?.column === name ? (sort.descending ? 'descending' : 'ascending') : undefined;
  return (
    <th
      scope="col"
      class={`${isNumber ? 'number' : 'text'}${chosen === name ? ' chosen' : ''}`}
      aria-sort={direction}
      title={name}
    >
      {!onSort ? (
        name
      ) : (
        <div class="heading">
          <button class="name" onClick={() => onChoose?.(name)}>
            {name}
          </button>
          <button aria-label={t('Sort by {0}', name)} onClick={() => onSort(name)}>
            <Icon name={direction === undefined ? 'sort' : direction === 'ascending' ? 'up' : 'down'} />
          </button>
        </div>
      )}
    </th>
  );
}

/** Draws only the cells in view. The table sticks to the top while an empty block as tall as the data scrolls. */
export function GridView({
  label,
  page,
  onViewport,
  ...actions
}: HeaderActions & { label: string; page: Page; onViewport?: (viewport: Viewport) => void }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const [viewport, setViewport] = useState<Viewport>({ row: 0, column: 0, rows: 30, columns: 12 });
  const { row, column, rows, columns } = viewport;
  const measure = (exactRow?: number): void => {
    if (!box.current) return;
    const { scrollTop, scrollLeft, scrollHeight, clientHeight, clientWidth } = box.current;
    const fitting = Math.max(1, Math.floor(clientHeight / ROW_HEIGHT) - 1);
    const lastTop = Math.max(0, page.total - fitting);
    const travel = Math.max(1, scrollHeight - clientHeight);
    const wanted = Math.max(0, Math.min(lastTop, exactRow ?? row));
    if (exactRow !== undefined) box.current.scrollTop = (wanted / lastTop) * travel;
    // The keyboard moves by exact rows, which the scroll position of a long file is too coarse to record.
    const top =
      exactRow !== undefined ||
      (scrollTop > 0 && scrollTop < travel && Math.abs((wanted / lastTop) * travel - scrollTop) < 1)
        ? wanted
        : Math.round(Math.min(1, scrollTop / travel) * lastTop);
    const next = {
      row: top,
      column: Math.floor(scrollLeft / COLUMN_WIDTH),
      rows: fitting,
      columns: Math.ceil(clientWidth / COLUMN_WIDTH) + 2,
    };
    setViewport(next);
    onViewport?.(next);
  };
  const latest = useRef(measure);
  latest.current = measure;
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => latest.current());
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, [page.total]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = new Map([
      ['ArrowDown', 1],
      ['ArrowUp', -1],
      ['PageDown', rows],
      ['PageUp', -rows],
      ['End', Infinity],
      ['Home', -Infinity],
    ]).get(event.key);
    if (move === undefined) return;
    event.preventDefault();
    measure(row + move);
  };

  const shown = page.columns.slice(column, column + columns);
  const indices = Array.from({ length: Math.max(0, Math.min(rows, page.total - row)) }, (_, at) => row + at);
  const gap = column > 0 && <td aria-hidden="true" style={{ width: `${column * COLUMN_WIDTH}px` }} />;
  return (
    <div
      class="grid"
      ref={box}
      tabIndex={0}
      role="group"
      aria-label={label}
      onScroll={() => measure()}
      onKeyDown={onKeyDown}
    >
      <div
        style={{
          height: `${Math.min(MOST_HEIGHT, (page.total + 1) * ROW_HEIGHT + 2)}px`,
          width: `${LINE_WIDTH + page.columns.length * COLUMN_WIDTH}px`,
        }}
      >
        <table
          aria-rowcount={page.total + 1}
          style={{ width: `${LINE_WIDTH + (column + shown.length) * COLUMN_WIDTH}px` }}
        >
          <thead>
            <tr>
              <th scope="col" class="line" style={{ width: `${LINE_WIDTH}px` }}>
                {placeHeading(page.origin)}
              </th>
              {gap}
              {shown.map((own) => (
                <Heading key={own.name} column={own} {...actions} />
              ))}
            </tr>
          </thead>
          <tbody>
            {indices.map((index) => (
              <tr aria-rowindex={index + 2}>
                <th scope="row" class="line">
                  {page.lines[index - page.start] ?? '…'}
                </th>
                {gap}
                {shown.map(({ isNumber }, at) => {
                  const text = page.cells[index - page.start]?.[column + at - page.firstColumn];
                  return (
                    <td
                      class={`${isNumber ? 'number' : 'text'}${text === '' ? ' missing' : ''}`}
                      title={text?.length > 14 ? text : undefined}
                    >
                      {text}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

interface GridProps extends HeaderActions {
  label: string;
  queryFor: (request: PageRequest) => Query<'rows' | 'model-rows'>;
  inputs: unknown;
  meanwhile?: VNode;
}

/** A grid that asks the engine for the rows around those in view. */
export function Grid({ queryFor, inputs, meanwhile, ...props }: GridProps): VNode {
  const [place, setPlace] = useState({ start: 0, first: 0 });
  const asked = useQuery(
    queryFor({
      start: place.start,
      count: 3 * ROW_STEP + 40,
      span: [place.first, place.first + 3 * COLUMN_STEP],
      sort: props.sort,
    }),
    inputs,
  );
  const follow = ({ row, column }: Viewport): void => {
    const start = Math.max(0, ROW_STEP * (Math.floor(row / ROW_STEP) - 1));
    const first = COLUMN_STEP * Math.floor(column / COLUMN_STEP);
    if (start !== place.start || first !== place.first) setPlace({ start, first });
  };
  return (
    <AnswerView asked={asked} meanwhile={meanwhile}>
      {(page) => <GridView {...props} page={page} onViewport={follow} />}
    </AnswerView>
  );
}
