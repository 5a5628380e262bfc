import { t } from '@vscode/l10n';
import { CommanderError } from 'commander';

/** Commander words its errors in English, so the usual ones are said again in the user's language. */
export function usageProblem({ code, message }: CommanderError): string {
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
