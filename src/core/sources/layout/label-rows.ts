import { isUsualMissing } from '../../cells/missing';
import type { Layout } from '../source';

// What the rows below a header say of each column.

const BRACKETED = /^[([（【]\s*(.+?)\s*[)\]）】]$/;
const QUANTITY = String.raw`(?:[mcdkµμunp]?(?:g|m|l|s|mol|iu|u|eq|w|v|hz|pa|j|cal)|mmhg|bpm|in|inches|ft|lbs?|oz|y|yrs?|years?|mo|months?|weeks?|d|days?|h|hrs?|hours?|min|minutes?|sec|seconds?|n|count|points|score|°[cf]?|℃|%|\p{Sc}|usd|eur|gbp|cny|rmb|10\^?\d+|[岁年月周天日元个次人分克米]|万元|小时|分钟|公斤|千克|厘米)\^?[23²³]?`;
const UNIT = new RegExp(`^${QUANTITY}(?:\\s*[/·*]\\s*${QUANTITY})*$`, 'iu');
/** Placeholders, types, and the bookkeeping of survey tools. */
const NOT_A_LABEL =
  /^(?:[-–—]*|\{.*\}|(?:open-ended )?response|numeric|number|integer|int|float|double|string|text|date|boolean)$/i;

const isUnit = (cell: string): boolean => BRACKETED.test(cell) || UNIT.test(cell);

export function labelsInFile({ labelCells, headerCells }: Layout): { label: string | null; unit: string | null }[] {
  const rows = labelCells.map((cells) =>
    cells.map((cell) => (NOT_A_LABEL.test(cell) || isUsualMissing(cell) ? '' : cell.replace(/\s+/g, ' '))),
  );
  const units = rows.find((cells) => 2 * cells.filter(isUnit).length >= Math.max(1, cells.filter(Boolean).length));
  const labels = rows.find((cells) => cells !== units && cells.some(Boolean)) ?? [];
  return headerCells.map((_, at) => ({
    // One that several columns share would make them look alike.
    label: labels[at] && labels.indexOf(labels[at]) === labels.lastIndexOf(labels[at]) ? labels[at] : null,
    unit: units?.[at]?.replace(BRACKETED, '$1') || null,
  }));
}
