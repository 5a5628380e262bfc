import { estimateDecimals, figureText, ratioDecimals, type Cell, type Figure } from './figures';
import type { Notice } from './notice';

interface Exhibit {
  /** What the Report page knows it by. */
  key?: string;
}

/** Cells are finished text, so every renderer shows the same digits. */
export interface TableBlock extends Exhibit {
  kind: 'table';
  id: string;
  title: string;
  columns: string[];
  /** How many of the leading columns hold labels. The rest are aligned as numbers. */
  labelColumns: number;
  rows: string[][];
  /** The cells that can be given other decimals, in their places. */
  figures?: (Figure | null)[][];
  /** The rows that stand below a heading row, as levels do below their column. */
  indents?: number[];
  /** For each cell after the labels, a strength from 0 to 1 to tint it with. */
  shades?: number[][];
  notes?: string[];
}

export interface Axis {
  title: string;
  min?: number;
  max?: number;
  tickStep?: number;
  scale?: 'log' | 'percent' | 'whole';
  /** On a category axis, a coordinate is an index into these. */
  categories?: string[];
}

export interface Series {
  name: string;
  /** A band spans `low` to `high` up the y axis, and an interval spans them along the x axis. A guide is dotted.
   * A density is a histogram along the foot of the chart, on a scale of its own. */
  mark: 'line' | 'points' | 'bars' | 'band' | 'interval' | 'guide' | 'contour' | 'density' | 'knots';
  /** NaN, which reaches the webview as null, breaks a line. */
  x: number[];
  y: number[];
  low?: number[];
  high?: number[];
  /** How many rows each point stands for. */
  counts?: number[];
  /** An index into the theme's palette. Series that belong together share it. */
  colour?: number;
}

/** A forest plot's text. Its marks are those of the chart's first series, where y counts the rows. */
export interface Forest {
  kind: 'forest';
  /** Above the labels, and then above each column of figures. */
  table: Pick<TableBlock, 'columns' | 'rows' | 'indents' | 'figures'>;
  /** How many of the columns stand to the left of the marks. */
  before: number;
}

/** A nomogram's scales, one below another. A place runs from 0 to 1 along them. */
export interface Rulers {
  kind: 'rulers';
  rulers: {
    label: string;
    /** Where labels would collide, those of a higher rank give way. Levels have none, and all get theirs. */
    ticks: { place: number; label: string; rank?: number }[];
    /** Where the typed case lies. */
    marked?: number;
  }[];
  /** The same in numbers. */
  numbers: Pick<TableBlock, 'columns' | 'rows' | 'indents'>;
}

export interface ChartBlock extends Exhibit {
  kind: 'chart';
  id: string;
  title: string;
  x: Axis;
  y: Axis;
  series: Series[];
  /** Bars that are stacked, or that touch as in a histogram. */
  bars?: 'stacked' | 'touching';
  size?: 'small' | 'large';
  /** A chart that is mostly text takes the page's whole width. */
  diagram?: Forest | Rulers;
  notes?: string[];
}

export type NoticeBlock = Notice & Exhibit & { kind: 'notice' };

export type Block = TableBlock | ChartBlock | NoticeBlock;

export interface Section {
  id: string;
  title?: string;
  /** Closed on screen until asked for. */
  folded?: boolean;
  blocks: Block[];
}

export interface Report {
  title: string;
  sections: Section[];
}

export function noticeSection(id: string, notices: readonly Notice[]): Section {
  return { id, blocks: notices.map((notice) => ({ ...notice, kind: 'notice' })) };
}

type Cells = Pick<TableBlock, 'rows' | 'figures'>;

const ofKind = (figures: Cells['figures'], kind: Figure['kind']): Figure[] =>
  figures?.flat().filter((figure): figure is Figure => figure?.kind === kind) ?? [];

/** Writes the figures again. Ratios share their decimals, and so do estimates if `isUniform`, unless their column is `given`. */
export function withDecimals<Own extends Cells>(
  table: Own,
  isUniform: boolean,
  given: (column: number) => number | undefined = () => undefined,
): Own {
  const { rows, figures } = table;
  if (!figures) return table;
  const usual = {
    ratio: ratioDecimals(ofKind(figures, 'ratio')),
    estimate: isUniform ? estimateDecimals(ofKind(figures, 'estimate')) : undefined,
  };
  const textOf = (text: string, figure: Figure | null, column: number): string =>
    figure ? figureText(figure, given(column) ?? usual[figure.kind]) : text;
  return {
    ...table,
    rows: rows.map((cells, row) => cells.map((text, column) => textOf(text, figures[row][column], column))),
  };
}

export function cellsOf(cells: readonly Cell[][]): Cells {
  const rows = cells.map((row) => row.map((cell) => (typeof cell === 'string' ? cell : '')));
  const figures = cells.map((row) => row.map((cell) => (typeof cell === 'string' ? null : cell)));
  return figures.some((row) => row.some(Boolean)) ? withDecimals({ rows, figures }, false) : { rows };
}

export function tableBlock(
  id: string,
  title: string,
  columns: string[],
  rows: Cell[][],
  more: Partial<TableBlock> = {},
): TableBlock {
  return { kind: 'table', id, title, columns, ...cellsOf(rows), labelColumns: 1, ...more };
}

/** A row of a table whose rows stand in groups. Cells that are left off its end are empty. */
export interface OutlineRow {
  cells: Cell[];
  isIndented?: boolean;
}

export const outlineOf = (width: number, rows: readonly OutlineRow[]): Cells & Pick<TableBlock, 'indents'> => ({
  ...cellsOf(rows.map(({ cells }) => Array.from({ length: width }, (_, at) => cells.at(at) ?? ''))),
  indents: rows.flatMap(({ isIndented }, at) => (isIndented ? at : [])),
});

export const outlineBlock = (
  id: string,
  title: string,
  columns: string[],
  rows: readonly OutlineRow[],
  notes: string[],
): TableBlock => tableBlock(id, title, columns, [], { ...outlineOf(columns.length, rows), notes });

export function chartBlock(
  id: string,
  title: string,
  x: Axis,
  y: Axis,
  series: Series[],
  more: Partial<ChartBlock> = {},
): ChartBlock {
  return { kind: 'chart', id, title, x, y, series, ...more };
}

export function guide(name: string, x: [number, number], y: [number, number]): Series {
  return { name, mark: 'guide', x, y };
}

/** A report of the sections that have something to show. */
export function reportOf(title: string, sections: (Section | false | null | undefined)[]): Report {
  return { title, sections: sections.filter((section): section is Section => !!section && section.blocks.length > 0) };
}

/** Gives each table, chart and paragraph its key, or puts a part's name before the key that it has. */
export const withKeys = (part: string, sections: readonly Section[]): Section[] =>
  sections.map((section) => ({
    ...section,
    blocks: section.blocks.map((block) =>
      block.kind === 'notice' && block.severity !== 'summary'
        ? block
        : { ...block, key: `${part}/${block.key ?? (block.kind === 'notice' ? block.code : block.id)}` },
    ),
  }));

export const asPart = (part: string, report: Report): Report => ({
  ...report,
  sections: withKeys(part, report.sections),
});
