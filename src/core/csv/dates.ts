import type { DateOrder } from '../spec/analysis';

/** Days since 1970 under each order of day and month, or NaN where that order gives no date. */
export type WrittenDate = Record<DateOrder, number>;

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
const NAME_THEN_DAY = /^([a-z]{3,9})\.? (\d\d?),? (\d{4})$/i;

function daysOf(yearText: string, month: number, day: number): number {
  // Two-digit years turn at 69, as in POSIX and R.
  const year = Number(yearText) + (yearText.length > 2 ? 0 : Number(yearText) < 69 ? 2000 : 1900);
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

/** The day-first and month-first readings of a date without its time. */
function readings(text: string): [number, number] | [number] {
  let match;
  if ((match = YEAR_FIRST.exec(text))) return [daysOf(match[1], Number(match[2]), Number(match[3]))];
  if ((match = DAY_THEN_NAME.exec(text))) return [daysOf(match[3], monthNumber(match[2]), Number(match[1]))];
  if ((match = NAME_THEN_DAY.exec(text))) return [daysOf(match[3], monthNumber(match[1]), Number(match[2]))];
  if (!(match = YEAR_LAST.exec(text))) return [NaN];
  const [first, second] = [Number(match[1]), Number(match[3])];
  return [daysOf(match[4], second, first), daysOf(match[4], first, second)];
}

function parseWith(cell: string, readDay: typeof readings): WrittenDate | undefined {
  if (cell.length < 6 || cell.length > 40) return undefined;
  const time = cell.includes(':') ? TIME.exec(cell) : null;
  const [dayFirst, monthFirst = dayFirst] = readDay(time ? cell.slice(0, time.index).trimEnd() : cell);
  const fraction = time ? dayFraction(time) : 0;
  if (Number.isNaN(fraction) || (Number.isNaN(dayFirst) && Number.isNaN(monthFirst))) return undefined;
  return { 'day-first': dayFirst + fraction, 'month-first': monthFirst + fraction };
}

export const parseDate = (cell: string): WrittenDate | undefined => parseWith(cell, readings);

/** `parseDate` for a whole column. It reads each day once, however many times of that day there are. */
export function dateReader(): typeof parseDate {
  const known = new Map<string, ReturnType<typeof readings>>();
  const readDay: typeof readings = (text) => known.get(text) ?? known.set(text, readings(text)).get(text) ?? [NaN];
  return (cell) => parseWith(cell, readDay);
}
