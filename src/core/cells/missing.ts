/** What survey tools, pivot tables and database dumps write for an answer that is blank or skipped. */
export const SURVEY_CODES = [
  ...['空', '空白', '跳过', '跳過', '未填', '未答', '未作答'].flatMap((word) => [`(${word})`, `（${word}）`]),
  ...['blank', 'empty', 'missing', 'null', 'skipped'].map((word) => `(${word})`),
  '\\N',
];

/** In lower case. A blank, the usual abbreviations, the errors that spreadsheets show, and the survey codes. */
export const USUAL_MISSING = [
  '',
  'na',
  'n/a',
  '<na>',
  'nan',
  'null',
  '?',
  '.',
  '#n/a',
  '#div/0!',
  '#value!',
  '#ref!',
  '#name?',
  '#num!',
  '#null!',
  '#spill!',
  '#calc!',
  ...SURVEY_CODES.map((code) => code.toLowerCase()),
];

const USUAL_SET = new Set(USUAL_MISSING);

/** Whether a trimmed cell is one of the codes that mean "missing" unless a column says otherwise. */
export const isUsualMissing = (cell: string): boolean => cell.length <= 9 && USUAL_SET.has(cell.toLowerCase());

export interface MissingRule {
  missing: readonly string[];
  keep: readonly string[];
}

export function isMissing(cell: string, { missing, keep }: MissingRule): boolean {
  return missing.includes(cell) || (isUsualMissing(cell) && (cell === '' || !keep.includes(cell)));
}

/** The rule for one column, from what was said of the whole file and of the column. */
export function missingRuleOf(file: MissingRule, column: MissingRule): MissingRule {
  return {
    missing: [...file.missing, ...column.missing].map((code) => code.trim()),
    keep: [...file.keep, ...column.keep],
  };
}
