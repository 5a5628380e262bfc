import { t } from '@vscode/l10n';
import type { SavedModel } from '../spec/saved-model';
import { planFile, type FilePlan } from './file-plan';
import { Names } from './names';
import { pythonFit } from './python-fit';
import { PYTHON_HELPERS, PYTHON_RESERVED, pythonList, pythonSpelling, pythonText } from './python-spelling';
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
import { pythonTypedReading } from './typed-files';

const CODECS = new Map(
  Object.entries({
    'utf-8': 'utf-8-sig',
    gbk: 'gb18030',
    shift_jis: 'cp932',
    'euc-kr': 'cp949',
    big5: 'big5hkscs',
    macintosh: 'mac_roman',
    'windows-874': 'cp874',
  }),
);

const codecOf = ({ reading: { encoding } }: SavedModel): string =>
  `encoding=${pythonText(CODECS.get(encoding) ?? encoding)}`;

/** The standard library's come first. */
const IMPORTS: Record<string, string>[] = [
  { gzip: 'import gzip', io: 'import io', sys: 'import sys', warnings: 'import warnings' },
  {
    np: 'import numpy as np',
    pd: 'import pandas as pd',
    patsy: 'import patsy',
    sm: 'import statsmodels.api as sm',
    smf: 'import statsmodels.formula.api as smf',
    OrderedModel: 'from statsmodels.miscmodels.ordinal_model import OrderedModel',
  },
];

/** The lines of the groups that a script's body uses, by the name that each brings in. */
export function importsFor(body: string, groups: readonly Record<string, string>[]): string {
  const used = (group: Record<string, string>): string =>
    lines(...Object.entries(group).map(([name, line]) => new RegExp(`\\b${name}[.(]`).test(body) && line));
  return joined('\n\n', ...groups.map(used));
}

/** A notebook's own arguments begin with a dash. */
export const pathLines = ({ data }: SavedModel): string =>
  `arguments = [] if "".join(sys.argv[1:]).startswith("-") else sys.argv[1:]\npath = arguments[0] if arguments else ${pythonText(data)}`;

function readFunction(model: SavedModel, file: FilePlan): string {
  const { encoding, delimiter, headerLine, hasRowNames, isPadded } = model.reading;
  const types = model.inputs.map(
    (input) => `${pythonText(input.heading ?? '')}: ${file.isPlain(input) ? 'float' : 'str'}`,
  );
  const hasLayout = file.titleLines > 0 && !file.hasOtherLines;
  const options = [
    listOf(
      'path',
      delimiter === ' ' && isPadded ? 'sep=r"\\s+"' : delimiter !== ',' && `sep=${pythonText(delimiter ?? ',')}`,
      encoding !== 'utf-8' && codecOf(model),
      file.decimal !== '.' && !file.readsAllAsText && 'decimal=","',
      headerLine === 0 && 'header=None',
      !hasRowNames && 'index_col=False',
      delimiter !== ' ' && 'skipinitialspace=True',
      hasLayout && 'skiprows=skip',
    ),
    `na_values=${pythonList(file.missing)}, keep_default_na=False`,
    `dtype=${file.readsAllAsText ? 'str' : `{${types.join(', ')}}`}`,
  ];
  const tidying = joined(
    '',
    hasRowNames && '.reset_index()',
    isPadded && headerLine !== 0 && '.rename(columns=str.strip)',
  );
  return `def read(path${hasLayout ? ', skip=0' : ''}):\n    return pd.read_csv(\n${options.map((line) => `        ${line},\n`).join('')}    )${tidying}`;
}

function readTraining(model: SavedModel, { titleLines, hasOtherLines }: FilePlan): string {
  if (!hasOtherLines) return `rows = read(path${titleLines > 0 ? `, skip=${titleLines}` : ''})`;
  const { bodyLine, dataLine, footerLines } = model.reading;
  const end = footerLines > 0 ? -footerLines : '';
  const kept =
    bodyLine === null
      ? `lines[${titleLines}:${end}]`
      : `lines[${titleLines}:${bodyLine - 1}] + lines[${dataLine - 1}:${end}]`;
  return `with ${model.reading.isGzip ? 'gzip.open(path, "rt"' : 'open(path'}, ${codecOf(model)}) as file:
    lines = file.readlines()
rows = read(io.StringIO("".join(${kept})))  # ${t('Without titles, labels, totals and notes.')}`;
}

const valueOf = ({ code, levels }: FrameColumn): string =>
  levels ? `${code}.astype("category").cat.set_categories([${levels.map(bare).join(', ')}])` : bare(code);

function frameFunction(name: string, { assignments, columns, conditions }: Frame): string {
  // A constant must become a column before it is used as one.
  const column = (code: string): string =>
    /^("(?:[^"\\]|\\.)*"|[-\d.e+]+)$/.test(code) ? `pd.Series(${code}, rows.index)` : code;
  return lines(
    `def ${name}(rows):`,
    ...assignments.map((own) => `    ${own.name} = ${column(bare(own.code))}${labelComment(own)}`),
    '    data = pd.DataFrame(index=rows.index)',
    ...columns.map((own) => `    data["${own.name}"] = ${valueOf(own)}${labelComment(own)}`),
    `    return data${conditions.length > 0 ? `[${bare(conditions.join(' & '))}]` : ''}.dropna()`,
  );
}

export function exportPython(model: SavedModel): string {
  const { training } = model;
  refuseRobustClasses(model);
  const file = planFile(model);
  const refit = planRefit(model, pythonSpelling(model, file), new Names(PYTHON_RESERVED));
  const { predictors, outcomes } = refit;
  const { fit, score } = pythonFit(model, refit);

  const reading =
    model.reading.format === 'text'
      ? { definition: readFunction(model, file), statement: readTraining(model, file) }
      : pythonTypedReading(model, file);
  const known = isShort(outcomes)
    ? `assign(${outcomes.columns.map((own) => `${own.name}=${valueOf(own)}`).join(', ')}).dropna()`
    : 'join(outcomes(rows), how="inner")';
  const preparation = joined(
    '\n\n\n',
    frameFunction('predictors', predictors),
    !isShort(outcomes) && frameFunction('outcomes', outcomes),
  );
  const body = joined(
    '\n\n\n',
    reading.definition,
    ...helpersFor(preparation + known, PYTHON_HELPERS),
    preparation,
    `def score(rows):\n    data = predictors(rows)\n${score}`,
    `${pathLines(model)}
${reading.statement}
data = predictors(rows).${known}
if len(data) != ${training.rows}:
    warnings.warn(${pythonText(rowCountWarning(model))})

${fit}
print(table.to_csv(index_label="term"))`,
  );
  return `${hashComments(introduction(model))}\n${importsFor(body, IMPORTS)}\n\n\n${body}\n`;
}
