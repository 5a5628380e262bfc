import type { DateOrder } from '../spec/analysis';

/** Days since 1970 under each order of day and month, or NaN where that order gives no date. */
export type WrittenDate = Record<DateOrder, number> & { hasShortYear: boolean };

const DAY_MS = 86_400_000;
const MONTHS = [
  'january',
  'february',
  'march',
  'april',
  'may',
  'june',
  'july',
  'august',
  'september',
  'october',
  'november',
  'december',
];

const TIME = /[T ]\s*(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?\s*([ap]m)?\s*(?:Z|UTC|([-+]\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d\d?)[-. ]*([a-z]{3,9})[-., ]*(\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.? (\d\d?),? (\d{4}|\d\d)$/i;

/** A two-digit year is the one among the hundred from `yearsFrom` on. */
function daysOf(yearText: string, month: number, day: number, yearsFrom: number): number {
  const written = Number(yearText);
  const year = yearText.length > 2 ? written : yearsFrom + ((written + 100 - (yearsFrom % 100)) % 100);
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCFullYear() === year ? date.getTime() / DAY_MS : NaN;
}

const monthNumber = (name: string): number => MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;

function dayFraction({
  1: hour,
  2: minute,
  3: second = '0',
  4: half,
  5: zoneHours = '0',
  6: zoneMinutes = '0',
}: RegExpExecArray): number {
  if (Number(hour) > 24 || Number(minute) > 59) return NaN;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hour);
  const zone = Number(zoneHours) * 60 + (zoneHours.startsWith('-') ? -1 : 1) * Number(zoneMinutes);
  return (hours * 3600 + (Number(minute) - zone) * 60 + Number(second)) / 86_400;
}

/** A date without its time. */
function readDay(text: string, yearsFrom: number): WrittenDate | undefined {
  const either = (year: string, month: number, day: number, isOrderKnown = true): WrittenDate | undefined => {
    const dayFirst = daysOf(year, month, day, yearsFrom);
    const monthFirst = isOrderKnown ? dayFirst : daysOf(year, day, month, yearsFrom);
    if (Number.isNaN(dayFirst) && Number.isNaN(monthFirst)) return undefined;
    return { 'day-first': dayFirst, 'month-first': monthFirst, hasShortYear: year.length === 2 };
  };
  let match;
  if ((match = YEAR_FIRST.exec(text))) return either(match[1], Number(match[2]), Number(match[3]));
  if ((match = DAY_THEN_NAME.exec(text))) return either(match[3], monthNumber(match[2]), Number(match[1]));
  if ((match = NAME_THEN_DAY.exec(text))) return either(match[3], monthNumber(match[1]), Number(match[2]));
  if ((match = YEAR_LAST.exec(text))) return either(match[4], Number(match[3]), Number(match[1]), false);
  return undefined;
}

function parseWith(cell: string, dayOf: (text: string) => WrittenDate | undefined): WrittenDate | undefined {
  if (cell.length < 6 || cell.length > 40) return undefined;
  const time = cell.includes(':') ? TIME.exec(cell) : null;
  const day = dayOf(time ? cell.slice(0, time.index).trimEnd() : cell);
  if (!day || !time) return day;
  const fraction = dayFraction(time);
  if (Number.isNaN(fraction)) return undefined;
  return {
    'day-first': day['day-first'] + fraction,
    'month-first': day['month-first'] + fraction,
    hasShortYear: day.hasShortYear,
  };
}

/** For telling whether a cell is a date, which does not depend on its century. */
const ANY_CENTURY = 2000;

export const parseDate = (cell: string): WrittenDate | undefined =>
  parseWith(cell, (text) => readDay(text, ANY_CENTURY));

/** `parseDate` for a whole column. It reads each day once, however many times of that day there are. */
export function dateReader(yearsFrom: number | null): typeof parseDate {
  const known = new Map<string, WrittenDate | undefined>();
  const dayOf = (text: string): WrittenDate | undefined =>
    known.get(text) ?? known.set(text, readDay(text, yearsFrom ?? ANY_CENTURY)).get(text);
  return (cell) => parseWith(cell, dayOf);
}
