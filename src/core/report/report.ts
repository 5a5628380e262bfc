import type { Notice } from './notice';

/** Cells are finished text, so every renderer shows the same digits. */
export interface TableBlock {
  kind: 'table';
  id: string;
  title: string;
  columns: string[];
  /** How many of the leading columns hold labels. The rest are aligned as numbers. */
  labelColumns: number;
  rows: string[][];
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
  /** A band spans `low` to `high` up the y axis, and an interval spans them along the x axis. A guide is dotted. */
  mark: 'line' | 'points' | 'bars' | 'band' | 'interval' | 'guide' | 'contour';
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

export interface ChartBlock {
  kind: 'chart';
  id: string;
  title: string;
  x: Axis;
  y: Axis;
  series: Series[];
  /** Bars that are stacked, or that touch as in a histogram. */
  bars?: 'stacked' | 'touching';
  size?: 'small' | 'large';
  notes?: string[];
}

export type NoticeBlock = Notice & { kind: 'notice' };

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

export function tableBlock(
  id: string,
  title: string,
  columns: string[],
  rows: string[][],
  more: Partial<TableBlock> = {},
): TableBlock {
  return { kind: 'table', id, title, columns, rows, labelColumns: 1, ...more };
}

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
