// Writers of the formats that are not text.
import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
const letters = (at) => (at < 26 ? '' : letters(Math.floor(at / 26) - 1)) + String.fromCharCode(65 + (at % 26));
const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';

/** Row objects as rows of cells, under their names. */
export const gridOf = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)];

/**
 * A workbook as Excel writes one, from grids by the names of their sheets. A cell `{ xml }` is written as it stands after
 * its address, and style 1 is a date. `change` may rewrite each file's text.
 */
export function workbookOf(sheets, { is1904 = false, change = (text) => text } = {}) {
  const strings = new Map();
  const cell = (value) => {
    if (value instanceof Date) return ` s="1"><v>${value / 86_400_000 + (is1904 ? 24_107 : 25_569)}</v>`;
    if (typeof value === 'boolean') return ` t="b"><v>${Number(value)}</v>`;
    if (typeof value === 'number') return `><v>${value}</v>`;
    if (typeof value !== 'string') return value.xml;
    if (!strings.has(value)) strings.set(value, strings.size);
    return ` t="s"><v>${strings.get(value)}</v>`;
  };
  const row = (cells, at) =>
    `<row r="${at + 1}">${cells.map((value, j) => (value === null || value === '' ? '' : `<c r="${letters(j)}${at + 1}"${cell(value)}</c>`)).join('')}</row>`;
  const names = Object.keys(sheets);
  const parts = [
    ...names.map((_, at) => ['worksheet', `worksheets/sheet${at + 1}.xml`]),
    ['styles', 'styles.xml'],
    ['sharedStrings', 'sharedStrings.xml'],
  ];
  const type = (name) => `application/vnd.openxmlformats-officedocument.spreadsheetml.${name}+xml`;
  const relations = (all) =>
    `<Relationships xmlns="${PACKAGE}/relationships">${all.map(([kind, file], at) => `<Relationship Id="rId${at + 1}" Type="${RELATION}/${kind}" Target="${file}"/>`).join('')}</Relationships>`;
  const files = {
    '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${[['sheet.main', 'workbook.xml'], ...parts].map(([kind, file]) => `<Override PartName="/xl/${file}" ContentType="${type(kind)}"/>`).join('')}</Types>`,
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATION}"><workbookPr date1904="${is1904}"/><sheets>${names.map((name, at) => `<sheet name="${escaped(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(parts),
    'xl/styles.xml': `<styleSheet xmlns="${MAIN}"><fonts><font/></fonts><fills><fill><patternFill patternType="none"/></fill></fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs count="2"><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(
      Object.values(sheets).map((grid, at) => [
        `xl/${parts[at][1]}`,
        `<worksheet xmlns="${MAIN}"><sheetData>${grid.map(row).join('')}</sheetData></worksheet>`,
      ]),
    ),
    'xl/sharedStrings.xml': `<sst xmlns="${MAIN}">${[...strings.keys()].map((text) => `<si><t xml:space="preserve">${escaped(text)}</t></si>`).join('')}</sst>`,
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(change(text, name))])));
}

const TYPES = { number: 'DOUBLE', string: 'STRING', boolean: 'BOOLEAN', bigint: 'INT64', object: 'TIMESTAMP' };

export function parquetOf(rows, options) {
  const columnData = Object.keys(rows[0]).map((name) => {
    const data = rows.map((row) => row[name]);
    return { name, data, type: TYPES[typeof (data.find((value) => value !== null) ?? '')] };
  });
  return new Uint8Array(parquetWriteBuffer({ columnData, ...options }));
}
