import { t } from '@vscode/l10n';
import { InvalidArgumentError, Option, type Command } from 'commander';
import Papa from 'papaparse';
import { PRESETS } from '../core/spec/report';
import {
  CRITERIA,
  DEFAULT_SETTINGS,
  FAMILIES,
  FITTED_ROWS,
  INTERVALS,
  LAMBDA_RULES,
  LONELY_RULES,
  METHODS,
  OPTIONAL_RESULTS,
  SELECTIONS,
  STANDARD_ERRORS,
  TERM_TESTS,
  THRESHOLD_RULES,
} from '../core/spec/settings';

export const each = (value: string, before: string[] = []): string[] => [...before, value];

/** Items separated by commas. One that holds a comma is put in double quotes. */
export function list(value: string, before: string[] = []): string[] {
  const [items = ['']] = Papa.parse<string[]>(value, { delimiter: ',' }).data;
  return [...before, ...items.map((item) => item.trim())];
}

export function number(value: string): number {
  if (value.trim() === '' || !Number.isFinite(Number(value))) throw new InvalidArgumentError(t('It must be a number.'));
  return Number(value);
}

const numberOr =
  (words: readonly string[]) =>
  (value: string): string | number =>
    words.includes(value) ? value : number(value);

export const choice = (flags: string, help: string, choices: readonly string[]): Option =>
  new Option(flags, help).choices(choices);

/** Gives some flags a twin that unsets them, so that a hint can always be added to the end of a command. */
function withUnsetting(command: Command, names: readonly string[]): Command {
  for (const name of names) {
    const option = new Option(`--no-${name}`).hideHelp();
    command.addOption(option).on(`option:no-${name}`, () => command.setOptionValue(option.attributeName(), undefined));
  }
  return command;
}

export function withLanguage(command: Command): Command {
  return command.addOption(choice('--lang <language>', t('the language of messages and reports'), ['en', 'zh-cn']));
}

export const flagName = (setting: string): string => setting.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export function withOutput(command: Command): Command {
  command.optionsGroup(t('Output:'));
  return withLanguage(command)
    .option('--json', t('print one JSON object, unrounded'))
    .option('--report <file>', t('also write a report: .html, .md or .docx'))
    .option('--title <text>', t('the title of the report'));
}

export const withPreset = (command: Command): Command =>
  command.addOption(choice('--preset <contents>', t('what the report holds'), PRESETS));

export function withReading(command: Command): Command {
  command
    .optionsGroup(t('Reading:'))
    .option('--sheet <name>', t('the sheet of a workbook'))
    .option('--encoding <name>', t('the encoding, if it is not UTF-8'))
    .option('--delimiter <character>', t('the separator of cells: a character, or tab'))
    .option('--decimal <mark>', t('the decimal mark, “.” or “,”; or column=mark'), each)
    .option('--header-line <line>', t('the line of column names, from 1; 0 if there is none'), number)
    .option('--no-skip-labels', t('read labels and units below the header as data'))
    .option('--multiline-cells', t('let a quoted cell span lines that look like rows'))
    .option('--no-multiline-cells', t('read a quote that does not close on its line as text'))
    .option('--no-skip-footer', t('read totals and notes at the end as data'))
    .option('--missing <codes>', t('further missing codes, separated by commas'), list)
    .option('--missing-in <column=code>', t('a further missing code in one column'), each)
    .option('--date-order <order>', t('how to read 01/02/2024, day-first or month-first; or column=order'), each)
    .option('--years-from <year>', t('the first of the hundred years that two-digit years mean; or column=year'), each)
    .option('--percent <scale>', t('whether 10% is 10 (points) or 0.1 (fractions); or column=scale'), each);
  return withUnsetting(command, ['sheet', 'delimiter', 'header-line']);
}

export function withPreparation(command: Command): Command {
  return withReading(command)
    .option('--keep <column=code>', t('a usual missing code that is a value in this column'), each)
    .option('--category <column>', t('read a column as categories'), each)
    .option('--number <column>', t('read a column as numbers'), each)
    .option('--keep-spellings <column>', t('do not merge spellings such as Male and male'), each)
    .option('--label <column=text>', t('what tables and charts call a column'), each)
    .option('--unit <column=text>', t('the unit of a column'), each)
    .option('--code-label <column=code=text>', t('what a value of a column stands for'), each)
    .option('--derive <name=expression>', t('add a column'), each)
    .option('--filter <condition>', t('keep the rows where this is true'), each);
}

export const withSurvey = (command: Command): Command =>
  command
    .optionsGroup(t('A survey:'))
    .option('--survey-weights <column>', t('a column of sampling weights'))
    .option('--strata <column>', t('the column that names the strata'))
    .option('--psu <column>', t('the column that names the sampling units'))
    .addOption(choice('--lonely-psu <rule>', t('what a stratum with one unit adds to the variance'), LONELY_RULES));

export function withModel(command: Command, isSeveral = false): Command {
  const formula = new Option('--formula <formula>', t("such as 'y ~ a + C(b)'")).makeOptionMandatory();
  command
    .optionsGroup(t('The model:'))
    .addOption(isSeveral ? formula.argParser(each) : formula)
    .option('--event <value>', t('the outcome value counted as 1'))
    .option('--reference <column=level>', t('the reference level of a column'), each)
    .option('--weights <column>', t('a column of frequencies'))
    .option('--trials <column>', t('a column of trials; the outcome counts successes'))
    .option('--matched <column>', t('the column that names the matched sets'))
    .option('--offset <column>', t('a column added to the linear predictor'))
    .addOption(choice('--family <family>', t('the kind of outcome'), FAMILIES))
    .option('--levels <a,b,c>', t('the order of an ordinal outcome, lowest first'), list)
    .option('--training-filter <condition>', t('a filter that does not apply to rows that are scored'), each)
    .option('--impute <count>', t('impute missing predictors this many times'), number)
    .option('--auxiliary <a,b>', t('further columns that help to impute'), list)
    .optionsGroup(t('The method:'))
    .addOption(choice('--method <method>', t('how to fit'), METHODS))
    .option('--tutorial', t("use the tutorial's settings for an ascent"))
    .option('--no-tutorial', t('use the safe settings'))
    .option('--step <size>', t('the step of an ascent'), number)
    .option('--iterations <count>', t('the most rounds to run'), number)
    .option('--start <weight>', t('the starting value of every weight'), number)
    .option('--seed <seed>', t('the seed of shuffles and splits'), number)
    .option('--lambda <strength>', t('the strength of a penalty; or a rule, cv or 1se'), numberOr(LAMBDA_RULES))
    .option('--alpha <mix>', t('1 for the lasso, 0 for ridge'), number)
    .option('--standardize', t('scale the columns for an ascent or a penalty'))
    .option('--no-standardize', t('do not scale them'))
    .addOption(new Option('--default-scaling').hideHelp())
    .on('option:default-scaling', () => command.setOptionValue('standardize', undefined))
    .optionsGroup(t('Selection:'))
    .addOption(choice('--select <method>', t("choose among the formula's terms"), SELECTIONS))
    .addOption(choice('--criterion <criterion>', t('what a search goes by'), CRITERIA))
    .option('--select-p <level>', t('keep a term whose p-value is below this'), number)
    .option('--force <a,b>', t('the terms that are always kept'), list)
    .optionsGroup(t('Scorecard:'))
    .option('--cuts <column=values>', t('the cut points of a woe() term'), each)
    .option('--special <column=values>', t('codes that each get a bin of their own'), each)
    .option('--group <column=levels>', t('levels that share a bin'), each)
    .option('--base-score <points>', t('the score at the base odds'), number)
    .option('--base-odds <odds>', t('the odds against the event at the base score'), number)
    .option('--pdo <points>', t('the points that double the odds'), number)
    .option('--reasons <count>', t('give each scored row its main reasons'), number)
    .optionsGroup(t('Inference:'))
    .addOption(choice('--interval <method>', t('the method of intervals and p-values'), INTERVALS))
    .addOption(choice('--se <kind>', t('the kind of standard errors'), STANDARD_ERRORS))
    .option('--cluster <column>', t('the column that names the clusters'))
    .option('--with <parts>', t('further parts: {0}', OPTIONAL_RESULTS.join(', ')), list)
    .addOption(choice('--term-test <test>', t('how terms are tested'), TERM_TESTS))
    .option('--at <column=values>', t('the values of a number at which its interactions are given'), each)
    .option('--exposure <column>', t('the predictor that subgroups are about'))
    .option('--subgroups <a,b>', t("the columns in whose levels to give the exposure's effect"), list)
    .option('--curve <column>', t('predicted probabilities along a predictor'))
    .option('--curve-by <column>', t('one curve for each level of this predictor'))
    .optionsGroup(t('Validation:'))
    .option(
      '--threshold <probability>',
      t('predict the event above this; or a rule, youden or cost'),
      numberOr(THRESHOLD_RULES),
    )
    .option('--test-fraction <share>', t('hold out this share of the rows'), number)
    .option('--folds <count>', t('cross-validate with this many folds'), number)
    .option('--bootstrap <resamples>', t('correct for optimism with this many resamples'), number)
    .addOption(
      choice('--fit-on <rows>', t('with a hold-out, the rows of the model that is reported and saved'), FITTED_ROWS),
    )
    .option('--markers <a,b>', t("columns whose ROC curves are compared with the model's"), list)
    .option('--split-group <column>', t('keep the rows of each group together'))
    .option('--split-date <column>', t('hold out the latest rows'))
    .option('--miss-cost <cost>', t('the cost of a missed event'), number)
    .option('--false-alarm-cost <cost>', t('the cost of a false alarm'), number);
  const unsettable = Object.entries(DEFAULT_SETTINGS).filter(([key, value]) => value === null && key !== 'standardize');
  return withUnsetting(withSurvey(command), [
    ...unsettable.map(([key]) => flagName(key)),
    'reference',
    'with',
    'family',
    'at',
    'subgroups',
    'force',
    'markers',
    'auxiliary',
  ]);
}
