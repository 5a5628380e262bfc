// A remedy as the flags that take it when they are added to the command that was run.
import Papa from 'papaparse';
import { applyEdit } from '../core/editing/apply-edit';
import { termColumns } from '../core/language/formula';
import { parseFormula } from '../core/language/parse-formula';
import { writeName } from '../core/language/tokens';
import type { Hints } from '../core/render/text';
import { settingsOf, wantedSettings } from '../core/settings/nesting';
import { encodingChoices, previewEncodings } from '../core/sources/csv/preview';
import { optionsOf, type Analysis, type ColumnOptions } from '../core/spec/analysis';
import type { Edit } from '../core/spec/edit';
import type { Settings } from '../core/spec/settings';
import { quoted } from '../core/text/phrases';
import { nodeFiles } from '../node/files';
import { impliedSettings, type Flags } from './analysis-from-flags';
import { flagName } from './options';

/** Quoted so that it means the same to sh, PowerShell and cmd, where that can be done. */
function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_.,=:+/-]+$/u.test(text)) return text;
  return /["$`\\!%]/.test(text) ? `'${text.replaceAll("'", `'\\''`)}'` : `"${text}"`;
}

const listText = (items: readonly string[]): string => Papa.unparse([items]);

/** Every setting has a flag of its own name, and one that starts with "no-" to unset it. */
function settingFlags(before: object, after: object): string[] {
  return Object.entries(after).flatMap(([key, value]: [string, unknown]) => {
    const old = (before as Record<string, unknown>)[key];
    const set = `--${flagName(key)}`;
    const unset = `--no-${flagName(key)}`;
    if (JSON.stringify(value) === JSON.stringify(old)) return [];
    if (key === 'references')
      return [
        '--no-reference',
        ...(value as Settings['references']).flatMap(({ column, level }) => ['--reference', `${column}=${level}`]),
      ];
    if (key === 'at')
      return [
        '--no-at',
        ...(value as Settings['at']).flatMap(({ column, values }) => ['--at', `${column}=${values.join()}`]),
      ];
    if (key === 'bins') return [];
    if (key === 'standardize' && value === null) return '--default-scaling';
    if (value === null || typeof value === 'boolean') return value ? set : unset;
    if (!Array.isArray(value)) return [set, `${value as string | number}`];
    return [
      ...(Array.isArray(old) && old.length > 0 ? [unset] : []),
      ...(value.length > 0 ? [set, listText(value as string[])] : []),
    ];
  });
}

/** More than this many codes would make a hint that nobody reads. */
const MOST_CODES = 20;

function columnFlags(before: ColumnOptions, change: Partial<ColumnOptions>): string[] {
  const { source } = before;
  const { type, mergeSpellings, missing = [], decimal, dateOrder, yearsFrom, percent } = change;
  const codes = missing.filter((code) => !before.missing.includes(code));
  return [
    ...(type ? [`--${type}`, source] : []),
    ...(mergeSpellings === false ? ['--keep-spellings', source] : []),
    ...(codes.length > MOST_CODES ? [] : codes).flatMap((code) => ['--missing-in', `${source}=${code}`]),
    ...Object.entries({ decimal, dateOrder, yearsFrom, percent }).flatMap(([key, value]) =>
      value ? [`--${flagName(key)}`, `${source}=${value}`] : [],
    ),
  ];
}

/** Each changed setting is written out, and then any that the flags so far would wrongly imply. */
function modelFlags(given: Flags, before: Settings, after: Settings): string[] {
  const changed = Object.fromEntries(
    Object.entries(after).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key as keyof Settings]),
    ),
  );
  const implied = impliedSettings({ ...given, ...changed });
  const { method, se, family } = after;
  const restated = Object.entries({ method, se, family }).filter(
    ([key]) => !(key in changed) && given[key as keyof Flags] === undefined,
  );
  return [...settingFlags(before, changed), ...settingFlags(implied, Object.fromEntries(restated))];
}

function flagsOf(edit: Edit, given: Flags, analysis: Analysis): string[] {
  const [model] = analysis.models;
  switch (edit.kind) {
    case 'reading':
      return settingFlags(analysis.reading, edit.change);
    case 'column':
      return columnFlags(optionsOf(analysis.columns, edit.source), edit.change);
    case 'training-filter':
      return ['--training-filter', edit.condition];
    case 'model':
      return modelFlags(given, wantedSettings(model), settingsOf(applyEdit(analysis, edit, 0).models[0]));
    case 'remove-predictor':
    case 'code-predictor': {
      const { hasDot, terms } = parseFormula(model.formula);
      const name = writeName(edit.column);
      if (!hasDot) return ['--formula', applyEdit(analysis, edit, 0).models[0].formula];
      if (terms.flatMap(termColumns).includes(edit.column)) return [];
      return ['--formula', `${model.formula} ${edit.kind === 'code-predictor' ? `+ C(${name})` : `- ${name}`}`];
    }
    default:
      return [];
  }
}

/** The encodings in which the file can be read, each with its first lines, for the user to judge by. */
function encodingHints(file: string): ReturnType<Hints> {
  const choices = encodingChoices();
  const previews = previewEncodings(
    nodeFiles,
    file,
    choices.map(([encoding]) => encoding),
  );
  return choices.flatMap(([encoding, name], at) => {
    const preview = previews[at];
    const isText = preview?.includes('⏎') && !preview.includes('\0');
    return preview && isText ? [{ label: `${name} ${quoted(preview)}`, flag: `--encoding ${encoding}` }] : [];
  });
}

/** `analysis` is what the `given` flags made of `file`. */
export function hintsFor(file: string, given: Flags, analysis: Analysis): Hints {
  return ({ label, preview, edit, ask }) => {
    if (ask === 'encoding') return encodingHints(file);
    const words = edit ? flagsOf(edit, given, analysis) : [];
    return words.length > 0
      ? [{ label: preview ? `${label} ${quoted(preview)}` : label, flag: words.map(shellWord).join(' ') }]
      : [];
  };
}
