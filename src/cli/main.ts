import { t } from '@vscode/l10n';
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { TARGETS } from '../core/export/targets';
import { noticeText } from '../core/render/text';
import { problem } from '../core/report/notice';
import { expectedProblem } from '../node/failures';
import { languageOf, useLanguage } from '../node/language';
import { ThreadCrew } from '../node/thread-crew';
import { Commands } from './commands';
import { number, withLanguage, withModel, withOutput, withPreparation, withReading } from './options';
import { print, terminalCaller } from './terminal';

const EXIT = { bug: 1, input: 2, interrupted: 130 };

function program(commands: Commands): Command {
  const titles = new Map([
    ['Usage:', t('Usage:')],
    ['Options:', t('Options:')],
    ['Commands:', t('Commands:')],
  ]);
  const root = withLanguage(new Command('logit-lab'))
    .description(t('Logistic regression on CSV files.'))
    .version(version, '-V, --version', t('print the version'))
    .helpOption('-h, --help', t('show this help'))
    .helpCommand(false)
    .configureHelp({ styleTitle: (title) => titles.get(title) ?? title })
    .configureOutput({ outputError: () => undefined })
    .allowExcessArguments(false)
    .exitOverride();
  const add = (usage: string, help: string): Command => root.command(usage).description(help);

  withOutput(
    withPreparation(
      add('describe <file>', t('summarise every column'))
        .option('--by <column>', t('split by a column'))
        .option('--correlations', t('add a correlation matrix')),
    ),
  ).action(commands.describe.bind(commands));
  withOutput(
    withPreparation(
      add('crosstab <file>', t('count one column against another'))
        .requiredOption('--row <column>', t('the column down the side'))
        .requiredOption('--column <column>', t('the column across the top')),
    ),
  ).action(commands.crosstab.bind(commands));
  withOutput(withPreparation(withModel(add('fit <file>', t('fit a logistic regression'))))).action(
    commands.fit.bind(commands),
  );
  withOutput(
    withReading(
      add('predict <model> <file>', t('score a file with a saved model'))
        .option('--out <file>', t('write to this file'))
        .option('--threshold <probability>', t('predict the event above this'), number),
    ),
  ).action(commands.predict.bind(commands));
  withLanguage(add('export <model>', t('write a saved model as code')))
    .addOption(
      new Option('--to <target>', t('the language of the code')).choices(Object.keys(TARGETS)).makeOptionMandatory(),
    )
    .option('--out <file>', t('write to this file'))
    .action(commands.export.bind(commands));
  withOutput(
    add('run <analysis>', t('run a saved analysis'))
      .option('--save <file>', t('save the fitted model'))
      .option('--model <name>', t('which model to save; the first by default')),
  ).action(commands.run.bind(commands));
  return root;
}

/** Commander words its errors in English, so the usual ones are said again in the user's language. */
function usageProblem({ code, message }: CommanderError): string {
  const [first = '', second = ''] = Array.from(message.matchAll(/'([^']*)'/g), (match) => match[1]);
  const nearest = /Did you mean (?:one of )?(.*)\?/.exec(message)?.[1];
  const hint = nearest ? t('Did you mean {0}?', nearest) : t('See logit-lab --help.');
  if (code === 'commander.unknownOption' || code === 'commander.unknownCommand')
    return `${t('{0} is not known.', first)} ${hint}`;
  if (
    code === 'commander.missingArgument' ||
    code === 'commander.missingMandatoryOptionValue' ||
    code === 'commander.optionMissingArgument'
  )
    return `${t('{0} needs a value.', first)} ${hint}`;
  if (code === 'commander.excessArguments')
    return t('There are too many arguments. Put quotes around a formula, or a name with spaces.');
  return `${t('{0} cannot be {1}.', first, second)} ${message
    .split('invalid. ')
    .at(-1)
    ?.replace(/^Allowed choices are (.*)\.$/, (_, choices: string) => t('The choices are {0}.', choices))}`;
}

async function main(args: string[]): Promise<number> {
  // The language is needed before parsing, since the help is in it.
  const language = languageOf(/(?:^|\0)--lang[=\0]([^\0]*)/.exec(args.join('\0'))?.[1] ?? 'en');
  useLanguage(language);
  const caller = terminalCaller();
  try {
    await program(new Commands(new ThreadCrew(language), caller, language)).parseAsync(args, { from: 'user' });
    return 0;
  } catch (error) {
    if (caller.signal.aborted) return EXIT.interrupted;
    // A reader such as `head` may close the pipe early.
    if ((error as NodeJS.ErrnoException).code === 'EPIPE') return 0;
    if (error instanceof CommanderError && (error.exitCode === 0 || error.code === 'commander.help'))
      return error.exitCode && EXIT.input;
    const cause = error instanceof CommanderError ? problem('usage', usageProblem(error)) : expectedProblem(error);
    await print(
      `${cause ? noticeText(cause) : error instanceof Error ? error.stack : String(error)}\n`,
      process.stderr,
    );
    return cause ? EXIT.input : EXIT.bug;
  }
}

// Each write reports its own error.
process.stdout.on('error', () => undefined);
void main(process.argv.slice(2)).then((code) => process.exit(code));
