import { t } from '@vscode/l10n';
import { Command, Option } from 'commander';
import { version } from '../../package.json';
import { DIALECTS, TARGETS } from '../core/export/targets';
import { SUMMARIES } from '../core/spec/analysis';
import { Commands } from './commands';
import {
  choice,
  each,
  list,
  number,
  withLanguage,
  withModel,
  withOutput,
  withPreparation,
  withPreset,
  withReading,
  withSurvey,
} from './options';

export function program(commands: Commands, writeOut: (text: string) => void): Command {
  const titles = new Map([
    ['Usage:', t('Usage:')],
    ['Options:', t('Options:')],
    ['Commands:', t('Commands:')],
  ]);
  const root = withLanguage(new Command('logit-lab'))
    .description(t('Logistic regression on CSV, Excel and Parquet files. A file named - is standard input.'))
    .version(version, '-V, --version', t('print the version'))
    .helpOption('-h, --help', t('show this help'))
    .helpCommand(false)
    .configureHelp({ styleTitle: (title) => titles.get(title) ?? title })
    .configureOutput({ outputError: () => undefined, writeOut })
    .allowExcessArguments(false)
    .exitOverride();
  const add = (usage: string, help: string): Command => root.command(usage).description(help);

  withOutput(
    withPreparation(
      withSurvey(
        add('describe <file>', t('summarise every column'))
          .option('--by <column>', t('split by a column'))
          .option('--correlations', t('add a correlation matrix'))
          .option('--tests', t('make Table 1, with tests between the groups'))
          .option('--columns <a,b>', t('the columns of Table 1'), list)
          .addOption(choice('--summary <kind>', t('how Table 1 gives numbers; by default, by their skew'), SUMMARIES)),
      ),
    ),
  ).action(commands.describe.bind(commands));
  withOutput(
    withPreparation(
      withSurvey(
        add('crosstab <file>', t('count one column against another'))
          .requiredOption('--row <column>', t('the column down the side'))
          .requiredOption('--column <column>', t('the column across the top'))
          .option('--weights <column>', t('a column of frequencies')),
      ),
    ),
  ).action(commands.crosstab.bind(commands));
  withPreset(
    withOutput(
      withPreparation(
        withModel(
          add('fit <file>', t('fit a logistic regression')).option('--save <file>', t('save the fitted model')),
        ),
      ),
    ),
  ).action(commands.fit.bind(commands));
  withOutput(
    withPreparation(withModel(add('compare <file>', t('compare models, one for each --formula')), true)),
  ).action(commands.compare.bind(commands));
  withOutput(
    withReading(
      add('predict <model> <file>', t('score a file with a saved model'))
        .option('--out <file>', t('write to this file'))
        .option('--threshold <probability>', t('predict the event above this'), number)
        .option('--reasons <count>', t('give each scored row its main reasons'), number)
        .option('--training-filter <condition>', t('do not apply this filter of the model'), each),
    ),
  ).action(commands.predict.bind(commands));
  withLanguage(add('export <model>', t('write a saved model as code')))
    .addOption(
      new Option('--to <target>', t('the language of the code')).choices(Object.keys(TARGETS)).makeOptionMandatory(),
    )
    .addOption(
      new Option(
        '--dialect <database>',
        t('the database that SQL is for; by default, what SQLite, DuckDB and PostgreSQL all take'),
      ).choices(Object.keys(DIALECTS)),
    )
    .option('--out <file>', t('write to this file'))
    .action(commands.export.bind(commands));
  withPreset(
    withOutput(
      add('run <analysis>', t('run a saved analysis'))
        .option('--save <file>', t('save the fitted model'))
        .option('--model <name>', t('which model to save; the first by default')),
    ),
  ).action(commands.run.bind(commands));
  return root;
}
