import Papa from 'papaparse';
import { uniqueNames } from '../csv/header';
import type { Layout } from '../csv/layout';
import { splitLines } from '../csv/lines';
import { isEmptyRecord } from '../csv/parse-range';
import { type Range, readRecords } from '../csv/records';
import type { Vector } from '../math/vectors';
import { pickCase } from '../model/design/predictors';
import { FAMILY } from '../model/families/families';
import type { Outcome } from '../model/outcome';
import { predictedClass } from '../model/performance';
import type { Task } from '../parallel/job';
import type { DecimalMark } from '../spec/analysis';
import { spreadsheetText } from '../text/spreadsheet';

export interface ScoredRows {
  layout: Layout;
  decimal: DecimalMark;
  outcome: Outcome;
  threshold: number;
  ranges: { range: Range; firstRow: number; firstCase: number }[];
  /** The linear predictors of the scored rows alone, in order. */
  eta: Vector[];
  /** 0 for a scored row, and otherwise its index into `notes`. */
  noteOf: Int32Array;
  notes: string[];
}

const cellsText = (cells: string[], delimiter: string): string => Papa.unparse([cells], { delimiter });
const classColumns = ({ family, classes }: Outcome): string[] =>
  family === 'binary' ? [] : classes.map((name) => `probability[${name}]`);

/** Spreadsheets need the byte order mark to recognise UTF-8, so only a file that did without it keeps doing so. */
export function headerText(layout: Layout, outcome: Outcome): string {
  const { headerCells, names, delimiter, lineEnd } = layout;
  const added = uniqueNames([...names, 'probability', 'predicted', 'note', ...classColumns(outcome)]).slice(
    names.length,
  );
  const mark = layout.encoding === 'utf-8' && !layout.hasByteOrderMark ? '' : '\ufeff';
  return mark + cellsText([...(layout.headerLine === 0 ? names : headerCells), ...added], delimiter) + lineEnd;
}

/** A record exactly as written, without its line end, padded or trimmed of empty cells to the header's width. */
function asWritten(text: string, cellCount: number, { names, delimiter }: Layout): string {
  let end = text.length - (text.endsWith('\r\n') ? 2 : text.endsWith('\n') || text.endsWith('\r') ? 1 : 0);
  for (let extra = cellCount; extra > names.length; extra--) end = text.lastIndexOf(delimiter, end - 1);
  return text.slice(0, end) + delimiter.repeat(Math.max(0, names.length - cellCount));
}

export const writeRowsTask: Task<ScoredRows, Uint8Array> = {
  name: 'write-scored-rows',
  run({ layout, decimal, outcome, threshold, ranges, eta, noteOf, notes }, part, files) {
    const { delimiter, lineEnd } = layout;
    const { range } = ranges[part];
    let { firstRow: row, firstCase: scored } = ranges[part];
    const quote = (text: string): string => (text === '' ? '' : cellsText([spreadsheetText(text)], delimiter));
    const number = (value: number): string => {
      const text = decimal === '.' ? String(value) : String(value).replace('.', ',');
      return text.includes(delimiter) ? `"${text}"` : text;
    };
    const [classes, isBinary] = [outcome.classes.map(quote), outcome.family === 'binary'];
    const [own, p] = [new Float64Array(eta.length), new Float64Array(classes.length)];
    const addedCells = (): string => {
      if (noteOf[row] !== 0)
        return ['', '', quote(notes[noteOf[row]]), ...classColumns(outcome).fill('')].join(delimiter);
      FAMILY[outcome.family].probabilities(pickCase(eta, scored++, own), p);
      const predicted = predictedClass(outcome.family, own, p, threshold);
      const cells = number(p[isBinary ? 1 : predicted]) + delimiter + classes[predicted] + delimiter;
      return isBinary ? cells : cells + delimiter + Array.from(p, number).join(delimiter);
    };

    const chunks: string[] = [];
    readRecords(files.read(layout.path, range.start, range.end), range, layout, ({ records, lines, text }) => {
      const written = splitLines(text);
      const rows: string[] = [];
      records.forEach((record, at) => {
        if (isEmptyRecord(record)) return;
        const [from, to] = [lines[at] - lines[0], lines[at + 1] - lines[0]];
        rows.push(
          asWritten(to === from + 1 ? written[from] : written.slice(from, to).join(''), record.length, layout),
          delimiter,
          addedCells(),
          lineEnd,
        );
        row++;
      });
      chunks.push(rows.join(''));
    });
    return new TextEncoder().encode(chunks.join(''));
  },
};
