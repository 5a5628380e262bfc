import { t } from '@vscode/l10n';
import { refuse } from '../core/report/notice';
import { specOf } from '../core/settings/nesting';
import {
  ANALYSIS_VERSION,
  AnalysisSchema,
  blankLabel,
  ColumnOptionsSchema,
  optionsOf,
  ReadingSchema,
  type Analysis,
  type ColumnLabel,
  type ColumnOptions,
  type Reading,
  type Summary,
} from '../core/spec/analysis';
import { validated } from '../core/spec/json-file';
import type { ModelSpec } from '../core/spec/model';
import type { Preset } from '../core/spec/report';
import { SettingsSchema, type Settings } from '../core/spec/settings';
import { withTrainingFilter, type Step } from '../core/spec/steps';
import { refuseUnknownColumn } from '../core/table/table';
import { quoted } from '../core/text/phrases';
import { flagName, list } from './options';

/** Flags as commander gives them. Those of the model have the names of its settings. */
export interface Flags
  extends
    Partial<Omit<Reading, 'decimal' | 'yearsFrom'>>,
    Partial<Omit<Settings, 'references' | 'at' | 'formula' | 'bins'>> {
  /** One for each model. */
  formula?: string | string[];
  cuts?: string[];
  special?: string[];
  group?: string[];
  /** Each of these is a value for the whole file, or COLUMN=VALUE. */
  decimal?: string[];
  dateOrder?: string[];
  yearsFrom?: string[];
  percent?: string[];
  missingIn?: string[];
  category?: string[];
  number?: string[];
  keepSpellings?: string[];
  label?: string[];
  unit?: string[];
  codeLabel?: string[];
  derive?: string[];
  filter?: string[];
  trainingFilter?: string[];
  reference?: string[];
  at?: string[];
  by?: string;
  tests?: boolean;
  columns?: string[];
  summary?: Summary;
  preset?: Preset;
  title?: string;
  correlations?: boolean;
  row?: string;
  column?: string;
  save?: string;
  model?: string;
  out?: string;
  json?: boolean;
  report?: string;
}

const DELIMITER_NAMES = new Map(
  Object.entries({ tab: '\t', '\\t': '\t', comma: ',', semicolon: ';', bar: '|', space: ' ' }),
);

const forFile = (values: readonly string[] = []): string | undefined =>
  values.findLast((value) => !value.includes('='));
const asNumber = (text: string): number | string =>
  text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);

export function readingFrom(flags: Flags): Reading {
  const { sheet, encoding, delimiter, headerLine, skipLabels, skipFooter, multilineCells, missing } = flags;
  const yearsFrom = forFile(flags.yearsFrom);
  return validated(ReadingSchema, {
    sheet,
    encoding,
    delimiter: DELIMITER_NAMES.get(delimiter ?? '') ?? delimiter,
    decimal: forFile(flags.decimal),
    headerLine,
    skipLabels,
    skipFooter,
    multilineCells,
    yearsFrom: yearsFrom && asNumber(yearsFrom),
    missing,
  });
}

/** Splits NAME=VALUE. A known name may itself hold an equals sign. */
function pair(flag: string, text: string, known: readonly string[] = []): [string, string] {
  const at = known.find((name) => text.startsWith(`${name}=`))?.length ?? text.indexOf('=');
  if (at <= 0) refuse('usage', t('{0} takes NAME=VALUE, not {1}.', flag, quoted(text)));
  return [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

function columnsFrom(flags: Flags, names: readonly string[]): ColumnOptions[] {
  const columns = new Map<string, ColumnOptions>();
  const set = (source: string, change: (options: ColumnOptions) => object): void => {
    if (!names.includes(source)) refuseUnknownColumn(source, names);
    const options = columns.get(source) ?? optionsOf([], source);
    columns.set(source, validated(ColumnOptionsSchema, { ...options, ...change(options) }));
  };
  const { category = [], number = [], keepSpellings = [], keep = [], missingIn = [] } = flags;
  const both = category.find((source) => number.includes(source));
  if (both !== undefined) refuse('usage', t('{0} cannot be read both as categories and as numbers.', quoted(both)));
  for (const source of category) set(source, () => ({ type: 'category' }));
  for (const source of number) set(source, () => ({ type: 'number' }));
  for (const source of keepSpellings) set(source, () => ({ mergeSpellings: false }));
  for (const [source, code] of keep.map((text) => pair('--keep', text, names)))
    set(source, (options) => ({ keep: [...options.keep, code] }));
  for (const [source, code] of missingIn.map((text) => pair('--missing-in', text, names)))
    set(source, (options) => ({ missing: [...options.missing, code] }));
  for (const key of ['dateOrder', 'percent'] as const) {
    const value = forFile(flags[key]);
    if (value !== undefined) for (const source of names) set(source, () => ({ [key]: value }));
  }
  for (const key of ['decimal', 'dateOrder', 'yearsFrom', 'percent'] as const) {
    for (const text of flags[key]?.filter((value) => value.includes('=')) ?? []) {
      const [source, value] = pair(`--${flagName(key)}`, text, names);
      set(source, () => ({ [key]: key === 'yearsFrom' ? asNumber(value) : value }));
    }
  }
  return [...columns.values()];
}

function labelsFrom({ label = [], unit = [], codeLabel = [] }: Flags, names: readonly string[]): ColumnLabel[] {
  const entries = new Map<string, ColumnLabel>();
  const take = (flag: string, texts: readonly string[], set: (entry: ColumnLabel, value: string) => unknown): void => {
    for (const [column, value] of texts.map((text) => pair(flag, text, names))) {
      if (!names.includes(column)) refuseUnknownColumn(column, names);
      entries.set(column, entries.get(column) ?? { ...blankLabel(column), codes: [] });
      set(entries.get(column) as ColumnLabel, value);
    }
  };
  take('--label', label, (entry, value) => (entry.label = value));
  take('--unit', unit, (entry, value) => (entry.unit = value));
  take('--code-label', codeLabel, (entry, value) => {
    const [code, text] = pair('--code-label', value);
    entry.codes.push({ code, label: text });
  });
  return [...entries.values()];
}

/** The settings that other flags stand for, unless they are given too. */
export const impliedSettings = ({ tutorial, cluster, levels }: Flags): Pick<Settings, 'method' | 'se' | 'family'> => ({
  method: tutorial ? 'gradient' : 'newton',
  se: cluster ? 'cluster' : 'model',
  family: levels ? 'ordinal' : 'binary',
});

function binsFrom({ cuts = [], special = [], group = [] }: Flags, names: readonly string[]): unknown[] {
  const choices = new Map<string, Record<string, unknown[]>>();
  const take = (
    flag: string,
    texts: readonly string[],
    set: (choice: Record<string, unknown[]>, items: string[]) => unknown,
  ): void => {
    for (const [column, items] of texts.map((text) => pair(flag, text, names))) {
      choices.set(column, choices.get(column) ?? {});
      set(choices.get(column) ?? {}, items === '' ? [] : list(items));
    }
  };
  take('--cuts', cuts, (own, items) => (own.cuts = items.map(asNumber)));
  take('--special', special, (own, items) => (own.special = items.map(asNumber)));
  take('--group', group, (own, items) => (own.groups = [...(own.groups ?? []), items]));
  return [...choices].map(([column, own]) => ({ column, ...own }));
}

function modelFrom(flags: Flags, names: readonly string[], name: string): ModelSpec {
  if (flags.alpha !== undefined && flags.alpha !== 1 && flags.lambda === undefined)
    refuse('usage', t('--alpha needs --lambda: a number, or cv.'));
  const settings = Object.entries(flags).filter(
    ([key, value]) => Object.hasOwn(SettingsSchema.entries, key) && value !== undefined,
  );
  const references = flags.reference
    ?.map((text) => pair('--reference', text, names))
    .map(([column, level]) => ({ column, level }));
  return specOf(
    validated(SettingsSchema, {
      ...impliedSettings(flags),
      ...Object.fromEntries(settings),
      references,
      at: flags.at
        ?.map((text) => pair('--at', text, names))
        .map(([column, values]) => ({ column, values: values.split(',').map(asNumber) })),
      bins: binsFrom(flags, names),
      name,
    }),
  );
}

/** `names` are the file's columns. */
export function analysisFrom(file: string, flags: Flags, names: readonly string[]): Analysis {
  const {
    derive = [],
    filter = [],
    trainingFilter = [],
    by,
    correlations,
    tests,
    columns,
    summary,
    row,
    column,
    weights,
  } = flags;
  const steps: Step[] = [
    ...derive
      .map((text) => pair('--derive', text))
      .map(([name, expression]) => ({ kind: 'derive', name, expression }) as const),
    ...filter.map((condition) => ({ kind: 'filter', condition }) as const),
  ];
  return validated(AnalysisSchema, {
    version: ANALYSIS_VERSION,
    data: file,
    reading: readingFrom(flags),
    columns: columnsFrom(flags, names),
    labels: labelsFrom(flags, [...names, ...steps.flatMap((step) => (step.kind === 'derive' ? step.name : []))]),
    steps: trainingFilter.reduce(withTrainingFilter, steps),
    describe: { by, correlations, tests: tests ?? !!columns, columns, summary },
    crosstab: { row, column, weights },
    models: Array.isArray(flags.formula)
      ? flags.formula.map((formula, at) => modelFrom({ ...flags, formula }, names, t('Model {0}', at + 1)))
      : [modelFrom(flags, names, t('Logistic regression'))],
  });
}
