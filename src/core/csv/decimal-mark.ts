import type { DecimalMark } from '../spec/analysis';
import type { NumberEvidence } from './numbers';

export interface DecimalChoice {
  mark: DecimalMark;
  /** True where the other mark would give other numbers and the column's own cells do not rule it out. */
  isGuess: boolean;
}

/** Chooses the decimal mark of each number column from its own cells, then from the other columns, then by custom. */
export function decimalChooser(
  columns: readonly NumberEvidence[],
  delimiter: string,
): (evidence: NumberEvidence) => DecimalChoice {
  const points = columns.reduce((total, { pointOnly }) => total + pointOnly, 0);
  const commas = columns.reduce((total, { commaOnly }) => total + commaOnly, 0);
  const hasAmbiguousCommas = columns.some(({ ambiguousComma }) => ambiguousComma > 0);
  // Spreadsheets turn to semicolons where the comma is the decimal mark.
  const customary = delimiter === ';' && hasAmbiguousCommas ? ',' : '.';
  const fileMark = points === commas ? customary : commas > points ? ',' : '.';

  return ({ pointOnly, commaOnly, ambiguousPoint, ambiguousComma }) => {
    const ambiguous = ambiguousPoint + ambiguousComma;
    const ownMark = commaOnly > pointOnly ? ',' : '.';
    const own = Math.abs(commaOnly - pointOnly);
    const elsewhere = ownMark === ',' ? points - pointOnly : commas - commaOnly;
    // One mistyped "1,5" must not turn a column of 1.234 into thousands.
    if (own > 0 && (own >= ambiguous / 20 || elsewhere === 0)) {
      return {
        mark: ownMark,
        isGuess: own < ambiguous / 20 && (ownMark === ',' ? ambiguousPoint : ambiguousComma) > 0,
      };
    }
    const isPlainPoint = fileMark === '.' && ambiguousComma === 0 && (delimiter !== ';' || points > 0);
    const isPlainComma = fileMark === ',' && ambiguousPoint === 0 && commas > 0 && points === 0;
    return { mark: fileMark, isGuess: ambiguous > 0 && !isPlainPoint && !isPlainComma };
  };
}
