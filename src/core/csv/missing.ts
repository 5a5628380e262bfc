/** In lower case. A blank, the usual abbreviations, and the errors that spreadsheets show. */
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
];

/** Whether a trimmed cell is one of the codes that mean "missing" unless a column says otherwise. */
export const isUsualMissing = (cell: string): boolean => cell.length <= 8 && USUAL_MISSING.includes(cell.toLowerCase());

export interface MissingRule {
  missing: readonly string[];
  keep: readonly string[];
}

export function isMissing(cell: string, { missing, keep }: MissingRule): boolean {
  return missing.includes(cell) || (isUsualMissing(cell) && (cell === '' || !keep.includes(cell)));
}
