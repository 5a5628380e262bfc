import { isUsualMissing } from '../../cells/missing';
import { isFigure, isFilled, likenessOf, patternsOf } from './column-pattern';

/** Where the column names are among a file's first records, which are trimmed and hold no empty rows. */
export type HeaderSearch = { found: true; index: number } | { found: false; firstDataIndex: number };

const isComment = (record: readonly string[]): boolean => /^(?:#|\/\/)/.test(record[0]) && !isUsualMissing(record[0]);

/** A blank first name counts as filled, since R and pandas leave it so above row names. */
const filledCount = (record: readonly string[]): number => record.filter((cell, at) => at === 0 || cell !== '').length;

export function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce(
    (best, next) => (next[1] > best[1] || (next[1] === best[1] && next[0] > best[0]) ? next : best),
    [0, 0],
  )[0];
}

/** In a file this short, the header may lie in the lower half. */
const FEW_RECORDS = 20;

const isYear = (cell: string): boolean => /^(?:1[89]|20)\d\d$/.test(cell);

/** Whether figures are names: years in order above columns of something else, or in the first line any run such as 0, 1, 2. */
function areNames(figures: readonly string[], isFirst: boolean, hasYearsBelow: boolean): boolean {
  const steps = figures.slice(1).map((cell, at) => Number(cell) - Number(figures[at]));
  if (figures.length === 0 || !figures.every(isYear))
    return isFirst && steps.length >= 2 && steps.every((step) => step === 1);
  return (
    (steps.every((step) => step > 0) || steps.every((step) => step < 0)) &&
    (!hasYearsBelow || (isFirst && steps.length > 0))
  );
}

/** A record, judged against the rows further down. */
interface Line {
  record: readonly string[];
  index: number;
  isData: boolean;
  mayName: boolean;
  /** Whether more of its cells differ from those below them than are like them. */
  isMostlyNames: boolean;
  /** How many of its cells could be names. */
  nameCount: number;
}

function judgeAgainst(body: readonly string[][]): (record: readonly string[], index: number) => Line {
  const patterns = patternsOf(body);
  const width = commonest(body.map((record) => record.filter((cell, at) => at === 0 || isFilled(cell)).length));
  const hasFigures = patterns.some(({ kind }) => kind === 'number' || kind === 'date');
  const hasYearsBelow = body.slice(-5).every((row) => likenessOf(row, patterns).figures.every(isYear));
  return (record, index) => {
    const { figures, names, recurring, newLevels } = likenessOf(record, patterns);
    const values = areNames(figures, index === 0, hasYearsBelow) ? 0 : figures.length;
    const unlike = names.length + figures.length - values;
    // A name above a column of figures rules a record out as data, however many of the other names are numbers.
    const isLikeRows = hasFigures
      ? values > 0 && names.length === 0
      : index > 0
        ? recurring > newLevels
        : recurring === record.length && body.length > 2;
    return {
      record,
      index,
      isData: isLikeRows && !isComment(record) && filledCount(record) >= width,
      mayName:
        filledCount(record) > width / 2 && (unlike > 0 || (values === 0 && (index === 0 || newLevels >= recurring))),
      isMostlyNames: values + recurring === 0 || unlike + newLevels > values + recurring,
      nameCount: Math.min(filledCount(record), patterns.length) - values - recurring,
    };
  };
}

/** The records down to the first that looks like data. */
function topLines(records: readonly string[][]): Line[] {
  const middle = Math.floor(records.length / 2);
  const judge = judgeAgainst(records.slice(middle));
  const lines: Line[] = [];
  for (
    let index = 0;
    index < Math.min(records.length - 1, Math.max(middle, FEW_RECORDS)) && !lines.at(-1)?.isData;
    index++
  )
    lines.push(
      (records.length > FEW_RECORDS && index < middle
        ? judge
        : judgeAgainst(records.slice(Math.max(index + 1, middle))))(records[index], index),
    );
  return lines;
}

/**
 * The header is the record with the most names above the first that looks like data. Titles and comments fill few
 * cells, and rows of labels or units come after the names.
 */
export function findHeader(records: readonly string[][]): HeaderSearch {
  if (records.length === 1) return { found: true, index: 0 };
  const lines = topLines(records);
  const candidates = lines.filter(({ isData, mayName }) => mayName && !isData);
  // NumPy writes its header as a comment, and a first column may be called "# of visits".
  const plain = candidates.filter(({ record }) => !isComment(record) || /^#\w*$/.test(record[0]));
  const pool = plain.some(({ isMostlyNames }) => isMostlyNames)
    ? plain
    : candidates.some(({ record }) => isComment(record))
      ? candidates.toReversed()
      : candidates;
  if (pool.length === 0) return { found: false, firstDataIndex: lines.find(({ isData }) => isData)?.index ?? 0 };
  const best = pool.reduce((most, next) => (next.nameCount > most.nameCount ? next : most));
  // A survey's second line has more cells than its first, but not those that name the respondent.
  const above = lines[best.index - 1];
  const namesMore =
    above &&
    !isComment(above.record) &&
    filledCount(above.record) > 1 &&
    !above.record.some(isFigure) &&
    above.record.some((cell, at) => cell !== '' && best.record[at] === '');
  return { found: true, index: namesMore ? above.index : best.index };
}

const MOST_LABEL_ROWS = 3;

/** How many of the records right below the header hold questions, labels or units: nothing that a row of data holds. */
export function countLabelRows(records: readonly string[][]): number {
  let count = 0;
  for (; count < Math.min(MOST_LABEL_ROWS, records.length - 2); count++) {
    const below = records.slice(Math.max(count + 1, Math.min(MOST_LABEL_ROWS, records.length - 2)));
    const record = records[count];
    const { figures, recurring, names, newLevels } = likenessOf(record, patternsOf(below));
    // One odd cell alone is a typo or a rare level, unless it is a word among numbers.
    const isLabels = names.length + newLevels >= 2 || names.some((name) => !/\d/.test(name) || /\p{L}{3}/u.test(name));
    if (figures.length + recurring > 0 || !isLabels) break;
  }
  return count;
}

/**
 * Whether each row begins with a name that the header lacks, as R writes them. A number split at its comma would make
 * one cell too many as well, so names that are not quoted count only if the header has no ID for them.
 */
export function hasRowNames(header: readonly string[], rows: readonly string[][], areQuoted: boolean): boolean {
  return (
    rows.length > 0 &&
    (areQuoted || (rows.length > 2 && !/^(?:.*[^a-z])?id$/i.test(header[0]))) &&
    rows.every((row) => row.length === header.length + 1 && row[0] !== '') &&
    rows.some((row) => row[header.length] !== '') &&
    new Set(rows.map(([name]) => name)).size === rows.length
  );
}

/** Blank names get their position, and repeated names a number. */
export function uniqueNames(cells: readonly string[]): string[] {
  const written = cells.map((cell) => cell.replace(/\s*\n\s*/g, ' ').normalize('NFC'));
  const taken = new Set(written);
  const seen = new Set<string>();
  return written.map((name, at) => {
    if (name !== '' && !seen.has(name)) return (seen.add(name), name);
    const stem = name === '' ? `column_${at + 1}` : name;
    let unique = stem;
    for (let copy = 2; taken.has(unique); copy++) unique = `${stem}_${copy}`;
    taken.add(unique);
    return unique;
  });
}
