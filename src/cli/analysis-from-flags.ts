import { t } from '@vscode/l10n';
import { readLayout } from '../core/csv/layout';
import { refuse } from '../core/report/notice';
import {
  type Analysis,
  ANALYSIS_VERSION,
  AnalysisSchema,
  type ColumnOptions,
  type DateOrder,
  optionsOf,
  type Reading,
  ReadingSchema,
} from '../core/spec/analysis';
import { validated } from '../core/spec/json-file';
import { ModelSchema, type ModelSpec } from '../core/spec/model';
import { refuseUnknownColumn } from '../core/table/table';
import { quoted } from '../core/text/phrases';
import { nodeFiles } from '../node/files';

/** Flags as commander gives them. Those of the model have the names of its settings. */
export interface Flags extends Partial<Omit<Reading, 'delimiter'>>, Partial<Omit<ModelSpec, 'references'>> {
  delimiter?: string;
  dateOrder?: DateOrder;
  keep?: string[];
  category?: string[];
  number?: string[];
  keepSpellings?: string[];
  derive?: string[];
  filter?: string[];
  reference?: string[];
  by?: string;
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

export function readingFrom({ encoding, delimiter, decimal, headerLine, skipFooter, missing }: Flags): Reading {
  return validated(ReadingSchema, {
    encoding,
    delimiter: DELIMITER_NAMES.get(delimiter ?? '') ?? delimiter,
    decimal,
    headerLine,
    skipFooter,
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
  const set = (source: string, change: (options: ColumnOptions) => Partial<ColumnOptions>): void => {
    if (!names.includes(source)) refuseUnknownColumn(source, names);
    const options = columns.get(source) ?? optionsOf([], source);
    columns.set(source, { ...options, ...change(options) });
  };
  const { category = [], number = [], keepSpellings = [], keep = [], dateOrder } = flags;
  for (const source of category) set(source, () => ({ type: 'category' }));
  for (const source of number) set(source, () => ({ type: 'number' }));
  for (const source of keepSpellings) set(source, () => ({ mergeSpellings: false }));
  for (const [source, code] of keep.map((text) => pair('--keep', text, names)))
    set(source, (options) => ({ keep: [...options.keep, code] }));
  if (dateOrder) for (const source of names) set(source, () => ({ dateOrder }));
  return [...columns.values()];
}

function modelFrom(flags: Flags, names: readonly string[]): unknown {
  if (flags.alpha !== undefined && flags.lambda === undefined)
    refuse('usage', t('--alpha needs --lambda: a number, or cv.'));
  const settings = Object.entries(flags).filter(([key]) => Object.hasOwn(ModelSchema.entries, key));
  const references = flags.reference
    ?.map((text) => pair('--reference', text, names))
    .map(([column, level]) => ({ column, level }));
  const implied = {
    method: flags.tutorial ? 'gradient' : undefined,
    se: flags.cluster ? 'cluster' : undefined,
    family: flags.levels ? 'ordinal' : undefined,
  };
  return validated(ModelSchema, {
    ...implied,
    ...Object.fromEntries(settings),
    references,
    name: t('Logistic regression'),
  });
}

export function analysisFrom(file: string, flags: Flags): Analysis {
  const reading = readingFrom(flags);
  const { names } = readLayout(nodeFiles, file, reading);
  const { derive = [], filter = [], by, correlations, row, column } = flags;
  return validated(AnalysisSchema, {
    version: ANALYSIS_VERSION,
    data: file,
    reading,
    columns: columnsFrom(flags, names),
    steps: [
      ...derive
        .map((text) => pair('--derive', text))
        .map(([name, expression]) => ({ kind: 'derive', name, expression })),
      ...filter.map((condition) => ({ kind: 'filter', condition })),
    ],
    describe: { by, correlations },
    crosstab: { row, column },
    models: [modelFrom(flags, names)],
  });
}
