import type { SavedInput, SavedModel } from '../spec/saved-model';
import type { FilePlan } from './file-plan';
import { applied, bare, bracketNegative, COMMON_OPERATIONS, infix, listOf } from './shared-text';
import type { Spelling } from './spelling';
import {
  firstYear,
  missingCodes,
  numberReplacements,
  type Replacement,
  respellings,
  truthLevels,
} from './written-cells';

export const pythonText = (value: string): string => JSON.stringify(value);
export const pythonList = (values: readonly string[]): string => `[${values.map(pythonText).join(', ')}]`;
const pythonDict = (pairs: readonly Replacement[], rest: readonly string[] = []): string =>
  `{${listOf(...pairs.map(([from, to]) => `${pythonText(from)}: ${pythonText(to)}`), ...rest.map((code) => `${pythonText(code)}: None`))}}`;

/** A script has only those that it calls. */
export const PYTHON_HELPERS = {
  to_number: `def to_number(cells, missing, replacements, errors="raise"):
    if pd.api.types.is_numeric_dtype(cells):
        return cells.astype(float)
    cells = cells.astype("string").str.strip()
    cells = cells.mask(cells.isin(missing))
    for old, new in replacements.items():
        cells = cells.str.replace(old, new, regex=False)
    return pd.to_numeric(cells.str.replace(r"^(.+)-$", r"-\\1", regex=True), errors=errors).astype(float)`,
  among: `def among(column, values):
    return column.isin(values).astype("boolean").mask(column.isna())`,
  choose: `def choose(test, yes, no, dtype):
    yes, no = (pd.Series(values, index=test.index).astype(dtype) for values in (yes, no))
    return yes.where(test.fillna(False), no).mask(test.isna())`,
};

export const PYTHON_RESERVED = [
  ...Object.keys(PYTHON_HELPERS),
  ...`False None True and as assert async await break class continue def del elif else except finally for from global if
    import in is lambda nonlocal not or pass raise return try while with yield
    C I Q Intercept data float int np pd rows str`.split(/\s+/),
];

const numpy =
  (name: string) =>
  (...args: string[]): string =>
    applied(`np.${name}`)(...args.map(bare));

/** Numbers are floats. Text and truth have pandas' nullable types, which pass a missing value on. */
export function pythonSpelling(model: SavedModel, file: FilePlan): Spelling {
  const stored = ({ heading, position }: SavedInput): string =>
    heading === null ? `rows.iloc[:, ${position}]` : `rows[${pythonText(heading)}]`;
  const cells = (input: SavedInput, spellings: readonly Replacement[] = []): string => {
    const missing = file.ownMissing(input);
    const replaced = spellings.length + missing.length > 0 ? `.replace(${pythonDict(spellings, missing)})` : '';
    return `${stored(input)}.astype("string").str.strip()${replaced}`;
  };
  const datePart =
    (part: string) =>
    (days: string): string =>
      `pd.to_datetime(${days}, unit="D").dt.${part}.astype(float)`;
  return {
    number: (value) => bracketNegative(value),
    text: pythonText,
    readNumber(input, { define }) {
      const { texts, numbers } = missingCodes(model, input);
      const code = file.isPlain(input)
        ? stored(input)
        : `to_number(${listOf(stored(input), pythonList(texts), pythonDict(numberReplacements(input)), input.hasStrays && 'errors="coerce"')})`;
      if (numbers.length > 0) return define(`${code}.replace([${numbers.join(', ')}], np.nan)`);
      return file.isPlain(input) ? code : define(code);
    },
    readText(input, { define }) {
      const spellings = respellings(input);
      // A plain pd.read_csv makes booleans of TRUE and FALSE.
      const booleans = (truthLevels(input) ?? [])
        .map((level, truth): Replacement => [truth ? 'True' : 'False', level])
        .filter(
          ([cell, level]) =>
            cell !== level && cell.toLowerCase() === level.toLowerCase() && !input.levels.includes(cell),
        );
      return define(cells(input, [...new Map([...booleans, ...spellings])]));
    },
    readDate(input, format, { define }) {
      const from = firstYear(model, input);
      const century =
        from === null
          ? ''
          : `.str.replace(r"\\d\\d$", lambda year: str(${from} + (int(year[0]) - ${from}) % 100), regex=True)`;
      const options = listOf(`format=${pythonText(format.replace('%y', '%Y'))}`, input.hasStrays && 'errors="coerce"');
      return define(
        `(pd.to_datetime(${cells(input)}${century}, ${options}) - pd.Timestamp(0).as_unit("s")).dt.days.astype(float)`,
      );
    },
    merge: (x, levels, into) => `${x}.replace([${levels.join(', ')}], ${into})`,
    bin: (x, cuts, levels) =>
      `pd.cut(${x}, [-np.inf, ${cuts.join(', ')}, np.inf], right=False, labels=[${levels.join(', ')}]).astype("string")`,
    operations: {
      ...COMMON_OPERATIONS,
      '^': infix('**'),
      and: infix('&'),
      or: infix('|'),
      not: (x) => `(~${x})`,
      in: (x, ...values) => `among(${x}, [${values.join(', ')}])`,
      log: numpy('log'),
      log2: numpy('log2'),
      log10: numpy('log10'),
      exp: numpy('exp'),
      sqrt: numpy('sqrt'),
      abs: numpy('abs'),
      floor: numpy('floor'),
      ceiling: numpy('ceil'),
      min: numpy('minimum'),
      max: numpy('maximum'),
      round: (x) => `np.floor(${x} + 0.5)`,
      if: (...args) => applied('choose')(...args.map(bare), 'float'),
      'choose-text': (...args) => applied('choose')(...args.map(bare), '"string"'),
      missing: (x) => `${x}.isna()`,
      fill: (x, value) => `${x}.fillna(${bare(value)})`,
      year: datePart('year'),
      month: datePart('month'),
      'as-number': (x) => `${x}.astype(float)`,
      'as-truth': (x) => (Number.isNaN(Number(bare(x))) ? `(${x}.astype("Float64") != 0)` : `(${x} != 0)`),
      'as-text': (x) => `${x}.map("{:.15g}".format, na_action="ignore").astype("string")`,
      comparable: (x) => `${x}.astype("Float64")`,
      finite: (x) => `${x}.replace([np.inf, -np.inf], np.nan)`,
    },
  };
}
