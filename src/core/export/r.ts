import { t } from '@vscode/l10n';
import type { SavedModel } from '../spec/saved-model';
import { planFile, type FilePlan } from './file-plan';
import { Names } from './names';
import { rFit, rScore } from './r-fit';
import { R_HELPERS, R_RESERVED, rSpelling, rText, rVector } from './r-spelling';
import {
  introduction,
  isShort,
  planRefit,
  refuseRobustClasses,
  rowCountWarning,
  type Frame,
  type FrameColumn,
} from './refit';
import { bare, hashComments, helpersFor, joined, labelComment, lines, listOf } from './shared-text';
import { rTypedReading } from './typed-files';

const ENCODINGS = new Map(Object.entries({ gbk: 'GB18030', shift_jis: 'CP932', 'euc-kr': 'CP949' }));

/** R's own reader takes a quote within a cell for the start of a long one, so it has only the files that readr cannot read. */
const needsReadTable = ({ reading }: SavedModel): boolean => reading.delimiter === ' ' || reading.hasRowNames;

function readerCall(model: SavedModel, file: FilePlan, source: string): string {
  const { delimiter, headerLine, isPadded } = model.reading;
  const missing = rVector(file.missing);
  if (needsReadTable(model)) {
    return `read.table(text = ${source}, header = ${headerLine === 0 ? 'FALSE' : 'TRUE'}, sep = ${rText(delimiter === ' ' && isPadded ? '' : (delimiter ?? ','))}, quote = "\\"", na.strings = ${missing},
             colClasses = "character", comment.char = "", check.names = FALSE, row.names = NULL, strip.white = TRUE)`;
  }
  const numbers = model.inputs.filter(file.isPlain).map(({ heading }) => `${rText(heading ?? '')} = "d"`);
  const options = listOf(
    source,
    rText(delimiter ?? ','),
    headerLine === 0 && 'col_names = FALSE',
    `na = ${missing}, trim_ws = TRUE`,
    file.decimal !== '.' && numbers.length > 0 && 'locale = readr::locale(decimal_mark = ",")',
  );
  return `readr::read_delim(${options},\n                    col_types = readr::cols(${listOf(...numbers, '.default = "c"')}))`;
}

/** `read`, and the call that reads the training file. Only a plain file in UTF-8 goes to the reader as it is. */
function reading(model: SavedModel, file: FilePlan): { definition: string; call: string } {
  const { encoding, bodyLine, dataLine, footerLines } = model.reading;
  const { titleLines, hasOtherLines } = file;
  const skipped = listOf(
    titleLines > 0 && `1:${titleLines}`,
    bodyLine !== null && `${bodyLine}:${dataLine - 1}`,
    footerLines > 0 && `length(lines) - 0:${footerLines - 1}`,
  );
  if (encoding === 'utf-8' && titleLines === 0 && !hasOtherLines && !needsReadTable(model))
    return { definition: `read <- function(path) {\n  ${readerCall(model, file, 'path')}\n}`, call: 'read(path)' };
  const definition = lines(
    `read <- function(path${skipped && ', is_training = FALSE'}) {`,
    `  text <- iconv(list(readr::read_file_raw(path)), ${rText(ENCODINGS.get(encoding) ?? encoding.toUpperCase())}, "UTF-8")`,
    '  lines <- strsplit(sub("^\\ufeff", "", text), "\\r\\n?|\\n")[[1]]',
    skipped && `  if (is_training) lines <- lines[-c(${skipped})]  # ${t('Without titles, labels, totals and notes.')}`,
    `  ${readerCall(model, file, needsReadTable(model) ? 'lines' : 'I(lines)')}`,
    '}',
  );
  return { definition, call: `read(path${skipped && ', is_training = TRUE'})` };
}

const valueOf = ({ code, levels }: FrameColumn): string =>
  levels ? `factor(${bare(code)}, c(${levels.map(bare).join(', ')}))` : bare(code);

function frameFunction(name: string, { assignments, columns, conditions }: Frame): string {
  return lines(
    `${name} <- function(rows) {`,
    ...assignments.map((own) => `  ${own.name} <- ${bare(own.code)}${labelComment(own)}`),
    '  data <- data.frame(row.names = seq_len(nrow(rows)))',
    ...columns.map((own) => `  data$${own.name} <- ${valueOf(own)}${labelComment(own)}`),
    conditions.length > 0 && `  data[!(${bare(conditions.join(' & '))}) %in% TRUE, ] <- NA`,
    '  data',
    '}',
  );
}

export function exportR(model: SavedModel): string {
  refuseRobustClasses(model);
  const file = planFile(model, needsReadTable(model));
  const refit = planRefit(model, rSpelling(model, file), new Names(R_RESERVED));
  const { predictors, outcomes } = refit;
  const read = model.reading.format === 'text' ? reading(model, file) : rTypedReading(model, file);
  const fit = rFit(model, refit);

  const known = isShort(outcomes)
    ? outcomes.columns.map((own) => `${rText(own.name)} = ${valueOf(own)}`).join(', ')
    : 'outcomes(rows)';
  const preparation = joined(
    '\n\n',
    frameFunction('predictors', predictors),
    !isShort(outcomes) && frameFunction('outcomes', outcomes),
  );
  const body = joined(
    '\n\n',
    read.definition,
    lines(...helpersFor(preparation + known, R_HELPERS)),
    preparation,
    rScore(model, fit),
    // A notebook passes the file that connects it to its kernel.
    `path <- c(grep("[.]json$", commandArgs(TRUE), invert = TRUE, value = TRUE), ${rText(model.data)})[1]
rows <- ${read.call}
data <- na.omit(cbind(predictors(rows), ${known}))
if (nrow(data) != ${model.training.rows}) warning(${rText(rowCountWarning(model))})`,
    `${fit.fit}\nwrite.csv(table, row.names = FALSE)`,
  );
  const locale =
    /[^\0-~]|\\u/i.test(body) && 'if (!l10n_info()[["UTF-8"]]) invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))';
  return `${lines(hashComments(introduction(model)), locale)}\n\n${body}\n`;
}
