import { t } from '@vscode/l10n';
import { timeText, type Value } from '../../cells/values';
import { LIMITS } from '../../limits';
import { refuse } from '../../report/notice';
import { formatDate } from '../../table/table';

// The library reads a whole sheet in one call that cannot be cancelled, and pads it to its furthest cell. So it is
// given a few rows at a time, in a small workbook of their own.

/** What every sheet of a workbook refers to. */
export interface SharedParts {
  styles?: Uint8Array;
  sharedStrings?: Uint8Array;
  /** Whether dates count from 1904, as on old Macs. */
  is1904: boolean;
}

export interface ParsedRows {
  /** The number that each row states, or 0. Empty rows are listed too. */
  numbers: number[];
  rows: Value[][];
  /** Formulas that no spreadsheet has worked out yet. */
  unworked: number;
}

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
const sheetOf = (rows: string): Uint8Array => encode(`<worksheet><sheetData>${rows}</sheetData></worksheet>`);

async function readSheets(files: Record<string, Uint8Array>): Promise<{ sheet: string; data?: unknown[][] }[]> {
  const { readXlsxFile, zipSync } = await import('./library');
  return readXlsxFile(zipSync(files, { level: 0 }).buffer, { trim: false });
}

/** Each sheet's name and its file in the archive. The library tells only names, so each file is made to say its own. */
export async function sheetFiles(
  index: Record<string, Uint8Array>,
  files: readonly string[],
): Promise<Map<string, string>> {
  const stubs = files.map((file, at) => [file, sheetOf(`<row r="1"><c r="A1"><v>${at}</v></c></row>`)] as const);
  const sheets = await readSheets({ ...Object.fromEntries(stubs), ...index });
  return new Map(sheets.flatMap(({ sheet, data }) => (data?.[0] ? [[sheet, files[data[0][0] as number]]] : [])));
}

const columnLetters = (index: number): string =>
  (index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** Some programs leave out the addresses of cells, which the library needs. */
function withAddresses(xml: string): string {
  let row = 0;
  let column = 0;
  return xml.replace(/<(row|c)(?=[\s/>])([^>]*)/g, (tag, name: string, attributes: string) => {
    if (name === 'row') {
      row++;
      column = 0;
      return tag;
    }
    const stated = /\sr="([A-Z]+)\d*"/.exec(attributes);
    column = stated ? columnNumber(stated[1]) : column + 1;
    return `<c r="${columnLetters(column - 1)}${row}"${attributes.replace(stated?.[0] ?? '', '')}`;
  });
}

const columnNumber = (letters: string): number =>
  [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);

/** The library makes every row as wide as the widest. */
const MOST_PADDED_CELLS = 50_000_000;

function checkWidth(xml: string, rowCount: number): void {
  let width = 0;
  for (const [, letters] of xml.matchAll(/ r="([A-Z]{3})\d+"[^>/]*>/g)) width = Math.max(width, columnNumber(letters));
  if (width > LIMITS.columns || width * rowCount > MOST_PADDED_CELLS)
    refuse(
      'limit',
      t(
        'The sheet has a cell as far right as column {0}, which makes it too large to read. Clear any stray cells beside the table.',
        columnLetters(width - 1),
      ),
    );
}

/** The whole rows in a piece of a sheet's XML, numbered from 1. */
function prepared(bytes: Uint8Array): { xml: string; numbers: number[]; unworked: number } {
  let xml = new TextDecoder().decode(bytes);
  if (/<\w+:row[\s>]/.test(xml.slice(0, 2 ** 16))) xml = xml.replace(/<(\/?)\w+:/g, '<$1');
  xml = xml.includes('</row>') ? xml.slice(xml.search(/<row[\s/>]/), xml.lastIndexOf('</row>') + '</row>'.length) : '';
  const numbers: number[] = [];
  xml = xml.replace(/<row(\s[^>]*?)?(\/?)>/g, (_, attributes: string = '', end: string) => {
    return `<row r="${numbers.push(Number(/\sr=["'](\d+)/.exec(attributes)?.[1] ?? 0))}"${end}>`;
  });
  if (/<c(?:>|\/| (?!r=)(?![^>]*\sr=))/.test(xml)) xml = withAddresses(xml);
  checkWidth(xml, numbers.length);
  const unworked = xml.includes('<f')
    ? (xml.match(/<c(?![^>]*"str")[^>]*><f[^<]*(?:<\/f>)?(?:<v ?\/>|<v><\/v>)?<\/c>/g)?.length ?? 0)
    : 0;
  // As text, an error is a missing code like any other, and an ISO date is not taken for local time.
  return { xml: xml.replace(/ t="[de]"(?=[^<>]*>)/g, ' t="str"'), numbers, unworked };
}

/** The serial numbers of 1 January 1970. */
const EPOCH_1900 = 25_569;
const EPOCH_1904 = 24_107;
/** Excel counts a 29 February 1900, which never was. */
const FIRST_OF_MARCH_1900 = 61;

function dateText(date: Date, is1904: boolean): string {
  const serial = Math.round(date.getTime() / 1000) / 86_400 + EPOCH_1900;
  if (serial >= 0 && serial < 1) return timeText(Math.round(86_400 * serial));
  if (is1904) return formatDate(serial - EPOCH_1904);
  return formatDate(serial - EPOCH_1900 + Number(serial < FIRST_OF_MARCH_1900));
}

const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** Pieces of sheets, each cut anywhere between rows or after its last whole one. */
export async function parseRows(
  pieces: readonly Uint8Array[],
  { styles, sharedStrings, is1904 }: SharedParts,
): Promise<ParsedRows[]> {
  const own = pieces.map(prepared);
  const each = (write: (at: number) => string): string => own.map((_, at) => write(at + 1)).join('');
  const sheets = await readSheets({
    'xl/workbook.xml': encode(
      `<workbook><sheets>${each((n) => `<sheet name="${n}" r:id="s${n}"/>`)}</sheets></workbook>`,
    ),
    'xl/_rels/workbook.xml.rels': encode(
      `<Relationships>${each((n) => `<Relationship Id="s${n}" Type="${RELATION}/worksheet" Target="${n}.xml"/>`)}</Relationships>`,
    ),
    ...(styles && { 'xl/styles.xml': styles }),
    ...(sharedStrings && { 'xl/sharedStrings.xml': sharedStrings }),
    ...Object.fromEntries(own.map(({ xml }, at) => [`xl/${at + 1}.xml`, sheetOf(xml)])),
  });
  return sheets.map(({ data = [] }, at) => {
    for (const row of data)
      for (let column = 0; column < row.length; column++) {
        const value = row[column];
        if (value instanceof Date) row[column] = dateText(value, is1904);
      }
    return { numbers: own[at].numbers, unworked: own[at].unworked, rows: data as Value[][] };
  });
}
