// Tells a file's format by its first bytes, and names those that are not read.
import { t } from '@vscode/l10n';
import type { Files } from '../parallel/job';
import { refuse } from '../report/notice';
import type { FormatName } from '../spec/analysis';

const asText = (bytes: Uint8Array): string => String.fromCharCode(...bytes);

export function refuseFormat(name: string, how: string): never {
  refuse('other-format', `${t('This is {0}, which Logit Lab does not read.', name)} ${how}`);
}

export const saveAsWorkbook = (): string => t('Open it in a spreadsheet and save it as .xlsx or “CSV UTF-8”.');

const otherFormats = (): [start: RegExp, name: string, how: string][] => [
  [/^\$FL[23]@\(#\)/, t('an SPSS file'), t('In SPSS, choose File, Export, Excel or CSV Data.')],
  [
    // eslint-disable-next-line no-control-regex
    /^(?:<stata_dta>|[f-s][\x01\x02]\x01\x00.[^\0]?\0)/s,
    t('a Stata file'),
    t('In Stata, run: export delimited using data.csv'),
  ],
  [
    /^(?:\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB)/,
    t('a SAS file'),
    t('In SAS, run PROC EXPORT with DBMS=CSV or DBMS=XLSX.'),
  ],
  [/^(?:ARROW1\0\0|FEA1)/, t('an Arrow or Feather file'), t('Write it as Parquet or CSV.')],
  [/^PARE[^ -~]/, t('an encrypted Parquet file'), t('Write a copy that is not encrypted.')],
  [/^SQLite format 3\0/, t('an SQLite database'), t('Export the table as CSV.')],
  [/^(?:RD[ABX]\d\n|X\n\0\0\0)/, t('an R data file'), t('In R, save the table with write.csv.')],
  [
    /^(?:BZh\d1AY&SY|\xfd7zXZ\0|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!.[^ -~]|.{257}ustar[\0 ])/s,
    t('a compressed archive'),
    t('Unpack it, and open the table inside.'),
  ],
];

/** Old workbooks and protected ones are both compound files, whose directory names their streams in UTF-16. */
function refuseCompoundFile(files: Files, path: string, size: number): never {
  const decoder = new TextDecoder('utf-16le');
  const span = 2 ** 22;
  const isProtected = [0, 2 * Math.floor(Math.max(0, size - span) / 2)].some((from) =>
    decoder.decode(files.read(path, from, Math.min(size, from + span))).includes('EncryptedPackage'),
  );
  if (isProtected)
    refuseFormat(t('a password-protected workbook'), t('Open it in Excel, remove the password, and save a copy.'));
  refuseFormat(t('an old Excel workbook (.xls) or Office document'), saveAsWorkbook());
}

export function formatOf(files: Files, path: string): FormatName {
  const { size } = files.stat(path);
  const start = asText(files.read(path, 0, Math.min(size, 512)));
  if (start.startsWith('PK\x03\x04')) return 'workbook';
  // A header can begin with these letters too.
  if (/^PAR1[^\t\n\r -~]/.test(start)) return 'parquet';
  if (start.startsWith('\xd0\xcf\x11\xe0')) refuseCompoundFile(files, path, size);
  const other = otherFormats().find(([signature]) => signature.test(start));
  return other ? refuseFormat(other[1], other[2]) : 'text';
}
