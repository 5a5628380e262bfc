// Puts together the columns of a file that was read in parts, each into its own slots of shared memory.
import { t } from '@vscode/l10n';
import type { JoinedTexts, ParsedColumn, Target } from '../cells/column-writer';
import { addEvidence, noEvidence } from '../cells/numbers';
import type { ColumnPlan, RawColumn } from '../cells/raw-column';
import { isNeedless, skimFor } from '../cells/skim';
import { TextIndex } from '../cells/text-index';
import { LIMITS } from '../limits';
import { sum } from '../math/vectors';
import { sharedFloats, sharedInts, type Job, type TextLedger } from '../parallel/job';
import { refuse } from '../report/notice';
import { formatCount } from '../text/format';
import { refuseManyRows } from './refusals';
import type { Cells } from './source';

/** Room for some columns. */
export interface Room {
  targets: Target[];
  lines: Int32Array;
  /** The heap that each part's texts take, so that every thread can stop once there are too many. */
  textBytes: Float64Array;
  textLedger: TextLedger;
}

/** What was read into the slots from `firstRow` on. */
export interface Part {
  firstRow: number;
  rowCount: number;
  columns: ParsedColumn[];
}

function roomFor(job: Job, plans: readonly ColumnPlan[], slots: number, parts: number): Room {
  if (slots > LIMITS.rows || slots * plans.length > LIMITS.cells) refuseManyRows(slots, plans.length);
  const targets = plans.map(({ index, asNumbers, decimal, unwanted }) => ({
    index,
    decimal,
    numbers: asNumbers ? sharedFloats(slots) : undefined,
    codes: sharedInts(slots),
    skim: unwanted && skimFor(unwanted, slots),
  }));
  return { targets, lines: sharedInts(slots), textBytes: sharedFloats(parts), textLedger: job.textLedger };
}

function checkTextBytes({ textBytes, textLedger: { bytes, own } }: Room): void {
  const here = sum(textBytes);
  bytes[own] = Math.max(bytes[own], here);
  if (sum(bytes) - bytes[own] + here <= LIMITS.textBytes) return;
  const limit = LIMITS.textBytes / 2 ** 30;
  refuse(
    'limit',
    sum(bytes) === bytes[own]
      ? t(
          'The texts in the file take more than {0} GB of memory, which is the limit. Save a copy without its ID and free-text columns.',
          limit,
        )
      : t(
          'The texts in the open data files take more than {0} GB of memory, which is the limit. Close another analysis, or save a copy without its ID and free-text columns.',
          limit,
        ),
  );
}

/** Reads one part, within the limit on texts. */
export function readPart<Read extends Pick<Part, 'columns'>>(room: Room, place: number, read: () => Read): Read {
  checkTextBytes(room);
  const part = read();
  // A character may take two bytes, and each text has three numbers.
  room.textBytes[place] = sum(
    part.columns.map(({ texts }) => (texts ? 2 * texts.joined.length + 24 * texts.ends.length : 0)),
  );
  checkTextBytes(room);
  return part;
}

/** Closes the gaps that empty lines and quoted line breaks leave between the parts' rows. */
function compact<T extends Float64Array | Int32Array>(array: T, parsed: readonly Part[]): T {
  let row = 0;
  parsed.forEach(({ firstRow, rowCount }) => {
    if (firstRow !== row) array.copyWithin(row, firstRow, firstRow + rowCount);
    row += rowCount;
  });
  return array.subarray(0, row) as T;
}

function recode(
  codes: Int32Array,
  numbers: Float64Array | undefined,
  from: number,
  to: number,
  codeOf: Int32Array,
): void {
  for (let row = from; row < to; row++) {
    if (!numbers || Number.isNaN(numbers[row])) codes[row] = codeOf[codes[row]];
  }
}

/** Adds a part's texts to the column's, and returns the code that each has there. */
function merge({ joined, ends, hashes, counts: own }: JoinedTexts, known: TextIndex, counts: number[]): Int32Array {
  const codeOf = new Int32Array(ends.length);
  for (let at = 0; at < ends.length; at++) {
    const code = (codeOf[at] = known.add(joined.slice(at === 0 ? 0 : ends[at - 1], ends[at]), hashes[at]));
    if (code === counts.length) counts.push(own[at]);
    else counts[code] += own[at];
  }
  return codeOf;
}

/** Joins the parts' lists of texts into one, and points the codes at it. */
async function joinColumn(
  job: Job,
  target: Target,
  position: number,
  parsed: readonly Part[],
  room: number,
): Promise<RawColumn> {
  const { index, decimal, skim } = target;
  const evidence = noEvidence();
  const skimmed = parsed.flatMap(({ columns }) => columns[position].skimmed ?? []);
  if (skim && skimmed.some(({ cells }) => cells > 0)) {
    const skipped = isNeedless(skim, skimmed, sum(parsed.map(({ rowCount }) => rowCount))) ? 'needless' : 'needed';
    return { index, asNumbers: false, decimal, codes: new Int32Array(0), texts: [], counts: [], evidence, skipped };
  }
  const numbers = target.numbers && compact(target.numbers, parsed);
  const hasTexts = parsed.some(({ columns }) => columns[position].texts);
  // The codes of a column with no text are never touched, so they take no memory.
  const codes = hasTexts ? compact(target.codes, parsed) : new Int32Array(0);
  const known = new TextIndex();
  const counts: number[] = [];
  const { texts } = known;
  let row = 0;
  for (const { columns, rowCount } of parsed) {
    const part = columns[position];
    addEvidence(evidence, part.evidence);
    if (part.texts) {
      if (texts.length + part.texts.ends.length > room) {
        refuse(
          'limit',
          t(
            'The file holds more than {0} different texts, which is the limit. Save a copy without its ID and free-text columns.',
            formatCount(LIMITS.distinctTexts),
          ),
        );
      }
      recode(codes, numbers, row, row + rowCount, merge(part.texts, known, counts));
      await job.pause();
    }
    row += rowCount;
  }
  return { index, asNumbers: !!numbers, decimal, numbers, codes, texts, counts, evidence };
}

/** Makes room for `slots` rows, has `read` fill it, and joins the parts. */
export async function gather<Read extends Part>(
  job: Job,
  plans: readonly ColumnPlan[],
  slots: number,
  partCount: number,
  read: (room: Room) => Promise<Read[]>,
): Promise<{ cells: Cells; parts: Read[] }> {
  const room = roomFor(job, plans, slots, partCount);
  const { bytes, own } = job.textLedger;
  const heldBefore = bytes[own];
  const parts = await read(room).catch((error: unknown) => {
    bytes[own] = heldBefore;
    throw error;
  });
  const columns: RawColumn[] = [];
  let textsLeft: number = LIMITS.distinctTexts;
  for (const [position, target] of room.targets.entries()) {
    columns.push(await joinColumn(job, target, position, parts, textsLeft));
    textsLeft -= columns[position].texts.length;
  }
  const lines = compact(room.lines, parts);
  return { cells: { rowCount: lines.length, lines, columns, shortRows: 0, firstShortLine: 0 }, parts };
}
