import type { SavedInput, SavedModel } from '../spec/saved-model';
import type { FilePlan } from './file-plan';
import { applied, bare, bracketNegative, COMMON_OPERATIONS, infix, listOf } from './shared-text';
import type { Spelling } from './spelling';
import { firstYear, missingCodes, numberReplacements, type Replacement, respellings } from './written-cells';

export const rText = (value: string): string =>
  `"${value.replace(/["\\]/g, '\\$&').replace(/(?! )[\p{C}\p{Z}]/gu, (character) => `\\U{${(character.codePointAt(0) || 32).toString(16)}}`)}"`;
export const rVector = (values: readonly string[]): string => `c(${values.map(rText).join(', ')})`;
const namedVector = (pairs: readonly Replacement[]): string =>
  `c(${pairs.map(([from, to]) => `${rText(from)} = ${rText(to)}`).join(', ')})`;

/** A script has only those that it calls. */
export const R_HELPERS = {
  to_number: `to_number <- function(cells, replacements = NULL) {
  if (is.numeric(cells)) return(cells)
  for (old in names(replacements)) cells <- gsub(old, replacements[[old]], cells, fixed = TRUE)
  as.numeric(sub("^(.+)-$", "-\\\\1", cells))
}`,
  unless: 'unless <- function(column, missing) replace(column, column %in% missing, NA)',
  respell:
    'respell <- function(column, levels) ifelse(column %in% names(levels), levels[match(column, names(levels))], column)',
  among: 'among <- function(column, values) ifelse(is.na(column), NA, column %in% values)',
  finite: 'finite <- function(x) replace(x, !is.finite(x), NA)',
};

export const R_RESERVED =
  'if else repeat while function for in next break TRUE FALSE NULL Inf NaN NA NA_integer_ NA_real_ NA_character_ NA_complex_ data rows'.split(
    ' ',
  );

const called =
  (name: string) =>
  (...args: string[]): string =>
    applied(name)(...args.map(bare));

export function rSpelling(model: SavedModel, file: FilePlan): Spelling {
  const cells = (input: SavedInput): string => {
    const stored = `rows[[${input.heading === null ? input.position + 1 : rText(input.heading)}]]`;
    const missing = file.ownMissing(input).filter((code) => !file.missing.includes(code));
    return missing.length === 0 ? stored : `unless(${stored}, ${rVector(missing)})`;
  };
  const datePart =
    (format: string) =>
    (days: string): string =>
      `as.numeric(format(as.Date(${days}, origin = "1970-01-01"), "${format}"))`;
  return {
    number: (value) => bracketNegative(value),
    text: rText,
    readNumber(input, { define }) {
      const { numbers } = missingCodes(model, input);
      const replacements = numberReplacements(input);
      const code = file.isPlain(input)
        ? cells(input)
        : `to_number(${listOf(cells(input), replacements.length > 0 && namedVector(replacements))})`;
      if (numbers.length > 0) return define(`unless(${code}, c(${numbers.join(', ')}))`);
      return file.isPlain(input) ? code : define(code);
    },
    readText(input, { define }) {
      const spellings = respellings(input);
      return spellings.length === 0 ? cells(input) : define(`respell(${cells(input)}, ${namedVector(spellings)})`);
    },
    readDate(input, format, { define }) {
      const from = firstYear(model, input);
      const written =
        from === null
          ? cells(input)
          : `paste0(sub("..$", "", ${cells(input)}), ${from} + (as.integer(sub(".*\\\\D", "", ${cells(input)})) - ${from}) %% 100)`;
      return define(`as.numeric(as.Date(${written}, format = ${rText(format.replace('%y', '%Y'))}))`);
    },
    merge: (x, levels, into) => `replace(${x}, ${x} %in% c(${levels.join(', ')}), ${into})`,
    bin: (x, cuts, levels) =>
      `as.character(cut(${x}, c(-Inf, ${cuts.join(', ')}, Inf), c(${levels.join(', ')}), right = FALSE))`,
    operations: {
      ...COMMON_OPERATIONS,
      '^': infix('^'),
      and: infix('&'),
      or: infix('|'),
      not: (x) => `(!${x})`,
      in: (x, ...values) => `among(${x}, c(${values.join(', ')}))`,
      log: called('log'),
      log2: called('log2'),
      log10: called('log10'),
      exp: called('exp'),
      sqrt: called('sqrt'),
      abs: called('abs'),
      floor: called('floor'),
      ceiling: called('ceiling'),
      min: called('pmin'),
      max: called('pmax'),
      round: (x) => `floor(${x} + 0.5)`,
      if: called('ifelse'),
      'choose-text': called('ifelse'),
      missing: called('is.na'),
      fill: (x, value) => `replace(${x}, is.na(${x}), ${bare(value)})`,
      year: datePart('%Y'),
      month: datePart('%m'),
      'as-number': called('as.numeric'),
      'as-truth': (x) => `(${x} != 0)`,
      'as-text': (x) => `ifelse(is.na(${x}), NA, sprintf("%.15g", ${x}))`,
      comparable: (x) => x,
      finite: called('finite'),
    },
  };
}
