// A kind of data file, as the rest of the code sees it.
import type { ColumnPlan, RawColumn } from '../cells/raw-column';
import type { Job } from '../parallel/job';
import type { Notice } from '../report/notice';
import type { FormatName, Reading } from '../spec/analysis';
import type { Origin } from '../table/places';
import type { AddedColumn, Addition } from './added-cells';

/** How a file is written, as far as a saved model and exported code need to know. */
export interface TextDialect {
  encoding: string;
  delimiter: string;
  /** Whether there are spaces around the names, or runs of spaces between cells. */
  isPadded: boolean;
}

/** Where the names and the data lie in a file. Its lines may be rows of a sheet. */
export interface Layout extends TextDialect {
  format: FormatName;
  isGzip?: boolean;
  origin?: Origin;
  /** All the sheets of a workbook. */
  sheets?: string[];
  /** 0 when the file has no header. */
  headerLine: number;
  /** Lines of text above the header. */
  titleLines: number;
  /** The lines of labels or units below the header. */
  labelLines: number[];
  labelCells: string[][];
  /** Whether each row begins with a cell that the header lacks. */
  hasRowNames: boolean;
  headerCells: string[];
  names: string[];
  /** The line below the header, and that of the first row of data. */
  bodyLine: number;
  dataLine: number;
  /** Lines of totals or notes below the data. */
  footerLines: number;
  /** The line of a row of totals above the data. */
  totalLine?: number;
  /** Whatever else the source has to say about the file. */
  notices?: Notice[];
}

/** Some rows of a file, as columns on shared memory. */
export interface Cells {
  rowCount: number;
  lines: Int32Array;
  columns: RawColumn[];
  shortRows: number;
  firstShortLine: number;
}

export interface Batch extends Cells {
  /** These rows as CSV, with every cell that they had and then those of `added`. */
  written(addition: Addition, added: AddedColumn[]): Promise<Uint8Array[]>;
}

export interface OpenFile {
  layout: Layout;
  /** How to read each column, where the file says what they hold. */
  plans?: ColumnPlan[];
  /** The first few rows. */
  head(plans: readonly ColumnPlan[]): Promise<Cells>;
  all(plans: readonly ColumnPlan[]): Promise<Cells>;
  /** All the rows, a part at a time, so that a file of any size takes little memory. */
  batches(plans: readonly ColumnPlan[], stage: string): AsyncGenerator<Batch>;
  /** As CSV, what stands above the batches and below them: the header, and rows that are not data. */
  margins(addition: Addition): { above: Uint8Array[]; below: Uint8Array[] };
}

export interface OpenOptions {
  /** Only the names and the first rows are wanted, so the end of the file need not be looked at. */
  headOnly?: boolean;
  /** How much of a text file each task parses. */
  rangeBytes?: number;
}

export type Source = (job: Job, path: string, reading: Reading, options: OpenOptions) => Promise<OpenFile>;
