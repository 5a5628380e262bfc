// How scripts read a workbook or a Parquet file. Cells become the text that the product saw, so that the rest of a
// script is the same for every format.
import { t } from '@vscode/l10n';
import type { SavedModel } from '../spec/saved-model';
import type { FilePlan } from './file-plan';
import { pythonList, pythonText } from './python-spelling';
import { rText, rVector } from './r-spelling';
import { lines, listOf } from './shared-text';

/** The rows of a sheet, counted from 1 at the header or the first row, that are not data. */
function sheetRows({ reading: { headerLine, bodyLine, dataLine, footerLines } }: SavedModel): {
  first: number;
  labels: number;
  footer: number;
} {
  return {
    first: headerLine || (bodyLine ?? dataLine),
    labels: dataLine - (bodyLine ?? dataLine),
    footer: footerLines,
  };
}

const PYTHON_AS_TEXT = `def as_text(cell):
    if isinstance(cell, (bool, np.bool_)):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, (float, np.floating)):
        return repr(float(cell)).removesuffix(".0")
    if isinstance(cell, pd.Timestamp) and cell.tz:
        cell = cell.tz_convert(None)
    return str(cell).strip().removesuffix(" 00:00:00")`;

/** A function that reads a file, and the statement that reads the training file. */
export function pythonTypedReading(
  model: SavedModel,
  { missing }: FilePlan,
  name = 'read',
): { definition: string; statement: string } {
  const { format, sheet, headerLine } = model.reading;
  const { first, labels, footer } = sheetRows(model);
  const loading =
    format === 'parquet'
      ? [
          '    rows = pd.read_parquet(path, dtype_backend="numpy_nullable")',
          '    rows = rows.reset_index(drop=rows.index.name is None)',
        ]
      : [
          `    rows = pd.read_excel(${listOf('path', pythonText(sheet ?? ''), headerLine === 0 && 'header=None', first > 1 && `skiprows=${first - 1}`, 'dtype=object, keep_default_na=False')})`,
        ];
  const definition = lines(
    `def ${name}(path):`,
    ...loading,
    '    rows = rows.rename(columns=as_text).astype(object).map(as_text, na_action="ignore")',
    `    return rows.mask(rows.isin(${pythonList(missing)}))`,
  );
  const trimming =
    labels + footer > 0
      ? `.iloc[${labels || ''}:${footer > 0 ? -footer : ''}]  # ${t('Without titles, labels, totals and notes.')}`
      : '';
  return { definition: `${PYTHON_AS_TEXT}\n\n\n${definition}`, statement: `rows = ${name}(path)${trimming}` };
}

const R_AS_TEXT = `as_text <- function(cells) {
  if (inherits(cells, "POSIXt")) return(sub(" 00:00:00", "", format(cells, "%F %T", tz = "UTC")))
  if (!is.numeric(cells)) return(trimws(as.character(cells)))
  short <- sprintf("%.15g", as.numeric(cells))
  ifelse(is.na(cells), NA, ifelse(suppressWarnings(as.numeric(short)) == cells, short, sprintf("%.17g", as.numeric(cells))))
}`;

export function rTypedReading(model: SavedModel, { missing }: FilePlan): { definition: string; call: string } {
  const { format, sheet, headerLine } = model.reading;
  const { first, labels, footer } = sheetRows(model);
  const loading =
    format === 'parquet'
      ? ['  rows <- nanoparquet::read_parquet(path)', '  rows <- lapply(Filter(Negate(is.list), rows), as_text)']
      : [
          `  rows <- readxl::read_xlsx(${listOf('path', rText(sheet ?? ''), `range = readxl::cell_limits(c(${first}, 1))`, headerLine === 0 && 'col_names = FALSE')},`,
          '                            col_types = "list", .name_repair = "minimal")',
          '  rows <- lapply(rows, function(cells) vapply(cells, function(cell) as.character(as_text(cell)), ""))',
        ];
  const definition = lines(
    'read <- function(path) {',
    ...loading,
    `  list2DF(setNames(lapply(rows, function(cells) replace(cells, cells %in% ${rVector(missing)}, NA)), trimws(names(rows))))`,
    '}',
  );
  const body = labels > 0 ? `tail(read(path), -${labels})` : 'read(path)';
  return { definition: `${R_AS_TEXT}\n\n${definition}`, call: footer > 0 ? `head(${body}, -${footer})` : body };
}
