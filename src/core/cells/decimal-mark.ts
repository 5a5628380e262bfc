import { t } from '@vscode/l10n';
import { type Notice, type Remedy, warning } from '../report/notice';
import type { DecimalMark } from '../spec/analysis';
import { quoted } from '../text/phrases';
import { type NumberEvidence, parseNumber } from './numbers';
import type { RawColumn } from './raw-column';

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

/** A cell that each mark reads differently. */
export const ambiguousCell = ({ ambiguousComma }: NumberEvidence): string => (ambiguousComma > 0 ? '1,234' : '1.234');

export const chooseDecimal = (evidence: NumberEvidence, source: string, decimal: DecimalMark): Remedy => ({
  label: t('Read it as {0}', parseNumber(ambiguousCell(evidence), decimal)),
  edit: { kind: 'column', source, change: { decimal } },
});

export function decimalNotice(
  { decimal, evidence }: Pick<RawColumn, 'decimal' | 'evidence'>,
  name: string,
  source: string,
): Notice {
  const example = ambiguousCell(evidence);
  const other = decimal === '.' ? ',' : '.';
  const message = t(
    'The numbers in {0} are ambiguous: a cell such as “{1}” was read as {2}, but could mean {3}.',
    quoted(name),
    example,
    parseNumber(example, decimal),
    parseNumber(example, other),
  );
  return warning('ambiguous-decimal', message, chooseDecimal(evidence, source, other));
}
