// Where a row came from, in the words of its file.
import { t } from '@vscode/l10n';

/** A text file has lines, and has no origin. Any other has rows, perhaps on a sheet. */
export type Origin = { sheet?: string } | undefined;

export interface Places {
  /** The line or row of the file on which each row starts, from 1. */
  lines: Int32Array;
  origin?: Origin;
}

export function describePlace(origin: Origin, line: number | string): string {
  if (!origin) return t('line {0}', String(line));
  return origin.sheet === undefined ? t('row {0}', String(line)) : t('{0} row {1}', origin.sheet, String(line));
}

export const placeOfRow = ({ lines, origin }: Places, row: number): string => describePlace(origin, lines[row]);

export const placeHeading = (origin: Origin): string => (origin ? t('Row') : t('Line'));
