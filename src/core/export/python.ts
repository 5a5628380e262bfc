import { t } from '@vscode/l10n';
import { USUAL_MISSING } from '../csv/missing';
import type { SavedInput, SavedModel } from '../spec/saved-model';
import { refuseExport, type Spelling } from './program';
import { introduction, planRefit, rowCountWarning } from './refit';
import {
  applied,
  bracketNegative,
  comment,
  COMMON_OPERATIONS,
  hashComments,
  infix,
  missingCodes,
  numberClutter,
} from './shared-text';

export const pythonText = (value: string): string => JSON.stringify(value);
export const pythonList = (values: readonly string[]): string => `[${values.map(pythonText).join(', ')}]`;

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

function pythonSpelling(model: SavedModel): Spelling {
  const cells = (input: SavedInput): string => {
    const { usual, exact } = missingCodes(model, input);
    return `cells(${input.position}, ${pythonList(exact)}${usual.length < USUAL_MISSING.length ? `, ${pythonList(usual)}` : ''})`;
  };
  const datePart =
    (part: string) =>
    (days: string): string =>
      `number(pd.to_datetime(number(${days}).astype(float), unit="D").dt.${part})`;
  const ofNumbers =
    (name: string) =>
    (...args: string[]): string =>
      `number(np.${name}(${args.map((arg) => `number(${arg})`).join(', ')}))`;
  return {
    number: (value) => bracketNegative(value),
    text: pythonText,
    variable: (name) => name,
    readNumber: (input) =>
      `read_number(${cells(input)}, ${pythonText(numberClutter(input))}, [${missingCodes(model, input).numbers.join(', ')}])`,
    readText: (input) =>
      cells(input) +
      (input.spellings.length > 0
        ? `.replace({${input.spellings.map(({ cell, level }) => `${pythonText(cell)}: ${pythonText(level)}`).join(', ')}})`
        : ''),
    readDate: (input, format) =>
      `number((pd.to_datetime(${cells(input)}, format=${pythonText(format)}) - pd.Timestamp(0)).dt.days)`,
    operations: {
      ...COMMON_OPERATIONS,
      '^': infix('**'),
      and: infix('&'),
      or: infix('|'),
      not: (x) => `(~${x})`,
      in: (x, ...values) => `among(${x}, [${values.join(', ')}])`,
      log: ofNumbers('log'),
      log2: ofNumbers('log2'),
      log10: ofNumbers('log10'),
      exp: ofNumbers('exp'),
      sqrt: ofNumbers('sqrt'),
      abs: ofNumbers('abs'),
      floor: ofNumbers('floor'),
      ceiling: ofNumbers('ceil'),
      min: ofNumbers('minimum'),
      max: ofNumbers('maximum'),
      round: (x) => ofNumbers('floor')(`${x} + 0.5`),
      if: (...args) => applied('choose')(...args, '"Float64"'),
      'choose-text': (...args) => applied('choose')(...args, '"string"'),
      missing: (x) => `${x}.isna()`,
      year: datePart('year'),
      month: datePart('month'),
      'as-number': applied('number'),
      finite: applied('number'),
      'as-truth': (x) => `(number(${x}) != 0)`,
      'as-text': (x) => `${x}.map("{:.15g}".format, na_action="ignore").astype("string")`,
    },
  };
}

const HELPERS = `def cells(position, own_codes, usual_codes=${pythonList(USUAL_MISSING)}):
    column = raw[position].fillna("").str.strip().astype("string")
    return column.mask(column.str.lower().isin(usual_codes) | column.isin(own_codes))


def number(values):
    values = pd.Series(values, index=raw.index).astype("Float64").to_numpy(float, na_value=np.nan)
    return pd.Series(pd.arrays.FloatingArray(values, ~np.isfinite(values)), index=raw.index)


def read_number(column, clutter, missing):
    def parse(cell):
        return float(re.sub("[−–(]", "-", re.sub(clutter, "", cell)).replace(",", "."))

    def parse_or_nan(cell):
        try:
            return parse(cell)
        except ValueError:
            return np.nan

    values = number(column.astype(object).map(parse_or_nan, na_action="ignore"))
    return values.mask(values.isin(missing))


def among(column, values):
    return column.isin(values).astype("boolean").mask(column.isna())


def choose(test, yes, no, dtype):
    yes, no = (pd.Series(values, index=raw.index).astype(dtype) for values in (yes, no))
    return yes.where(test.fillna(False), no).mask(test.isna())`;

function fitLines({ outcome: { family, classes }, options }: SavedModel): string {
  if (family !== 'binary' && options.se !== 'model')
    refuseExport(t('this script has robust and cluster errors only for a binary outcome.'));
  if (family === 'multinomial') {
    return `fit = sm.MNLogit(rows["y"].astype(int), X).fit(method="newton", tol=1e-12, maxiter=200, disp=False)
names = [f"{outcome}: {term}" for outcome in ${pythonList(classes.slice(1))} for term in X.columns]
table = pd.DataFrame({"estimate": fit.params.to_numpy().ravel("F"), "se": fit.bse.to_numpy().ravel("F")}, index=names)`;
  }
  if (family === 'ordinal') {
    return `X = X.iloc[:, 1:]
spread = X.std().to_numpy()  # ${t('Its derivatives are numerical, and need columns of similar size.')}
model = OrderedModel(rows["y"].astype(int), (X - X.mean()) / spread, distr="logit")
fit = model.fit(model.fit(method="bfgs", maxiter=2000, disp=False).params, method="newton", disp=False)
table = pd.DataFrame({"estimate": fit.params.iloc[: len(spread)] / spread, "se": fit.bse.iloc[: len(spread)] / spread})`;
  }
  const response = options.trials === null ? 'rows["y"]' : 'np.column_stack([rows["y"], rows["trials"] - rows["y"]])';
  const covariance = {
    model: '',
    hc0: ', cov_type="HC0"',
    hc1: ', cov_type="HC0"',
    cluster: ', cov_type="cluster", cov_kwds={"groups": groups, "use_correction": False}',
  }[options.se];
  const correction = {
    model: '',
    hc0: '',
    hc1: ' * np.sqrt(len(X) / (len(X) - X.shape[1]))',
    cluster: ' * np.sqrt((groups.max() + 1) / groups.max())',
  }[options.se];
  return `${options.se === 'cluster' ? 'groups = pd.factorize(rows["cluster"])[0]\n' : ''}model = sm.GLM(${response}, X, family=sm.families.Binomial()${options.offset === null ? '' : ', offset=rows["offset"]'})
fit = model.fit(start_params=model.fit(tol=1e-12).params, tol=1e-12${covariance})
table = pd.DataFrame({"estimate": fit.params, "se": fit.bse${correction}})`;
}

export function exportPython(model: SavedModel): string {
  const {
    options,
    reading,
    outcome: { family },
  } = model;
  if (options.method === 'firth') refuseExport(t("statsmodels has no Firth's correction. Export R or SQL."));
  if (options.lambda) refuseExport(t("statsmodels does not fit glmnet's penalty precisely. Export R, PySpark or SQL."));
  const { program, design, conditions, outcome, roles } = planRefit(model, pythonSpelling(model));
  return `${hashComments(introduction(model))}
import io
import re
import sys
import warnings

import numpy as np
import pandas as pd
${family === 'ordinal' ? 'from statsmodels.miscmodels.ordinal_model import OrderedModel' : 'import statsmodels.api as sm'}

path = sys.argv[1] if len(sys.argv) > 1 else ${pythonText(model.data)}
with open(path, encoding=${pythonText(CODECS.get(reading.encoding) ?? reading.encoding)}) as file:
    lines = file.readlines()[${reading.dataLine - 1}:${reading.footerLines > 0 ? -reading.footerLines : ''}]
columns = range(${reading.columnCount})
raw = pd.read_csv(io.StringIO("".join(lines)), sep=${pythonText(reading.delimiter ?? ',')}, header=None, names=columns, index_col=False, dtype=object, keep_default_na=False, skipinitialspace=True)


${HELPERS}


${program.assignments.map(({ name, code, column }) => `${name} = ${code}  # ${comment(column)}`).join('\n')}

X = pd.DataFrame({
${design.map(({ name, code }) => `    ${pythonText(name)}: number(${code}),`).join('\n')}
})
rows = pd.DataFrame({${[['y', outcome], ...roles].map(([role, code]) => `"${role}": ${code}`).join(', ')}})
used = X.notna().all(axis=1)
${conditions.map((condition) => `used &= ${condition}.fillna(False)`).join('\n')}
if used.sum() != ${model.training.rows}:
    warnings.warn(${pythonText(rowCountWarning(model))})
index = rows.index[used]${options.weights === null ? '' : '.repeat(rows["weights"][used].astype(int))'}
X = X.loc[index].astype(float).reset_index(drop=True)
rows = rows.loc[index].reset_index(drop=True).astype({name: float for name in rows if name != "cluster"})

${fitLines(model)}
print(table.to_csv(index_label="term"))
`;
}
