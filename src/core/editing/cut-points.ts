import { t } from '@vscode/l10n';
import { parseWritten } from '../cells/numbers';
import { refuse } from '../report/notice';
import { halfWidth } from '../table/spellings';
import { quoted } from '../text/phrases';

/** A comma may part two numbers, group thousands or mark decimals. Where it could be more than one, it is refused. */
export function parseCutPoints(typed: string): number[] {
  const text = halfWidth(typed.replace(/[，、]/g, ', ')).trim();
  const hasSemicolons = text.includes(';');
  const items = text.split(hasSemicolons ? /\s*;\s*/ : /\s*,\s+|\s+,?|,$/).filter((item) => item !== '');
  const isSpaced = /,\s/.test(text);
  return items.flatMap((item) => {
    const { withPoint = NaN, withComma = NaN } = parseWritten(item) ?? {};
    const parts = item.split(',').map((part) => parseWritten(part)?.withPoint ?? NaN);
    if (parts.length === 1 && !Number.isNaN(withPoint)) return withPoint;
    if (!Number.isNaN(withPoint) && (isSpaced || /,0\d\d(?!\d)/.test(item))) return withPoint;
    if (Number.isNaN(withPoint) && !Number.isNaN(withComma) && hasSemicolons) return withComma;
    if (parts.some(Number.isNaN)) refuse('syntax', t('{0} is not a number.', quoted(item)));
    if (Number.isNaN(withPoint) && Number.isNaN(withComma) && items.length === 1) return parts;
    return refuse(
      'syntax',
      t(
        '{0} could be one number or several. Write decimals with a point, and put a space after each comma of the list.',
        quoted(item),
      ),
    );
  });
}
