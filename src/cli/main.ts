import { CommanderError } from 'commander';
import { noticeText } from '../core/render/text';
import { problem } from '../core/report/notice';
import { expectedProblem } from '../node/failures';
import { languageOf, useLanguage } from '../node/language';
import { ThreadCrew } from '../node/thread-crew';
import { Commands } from './commands';
import { program } from './program';
import { print, terminalCaller } from './terminal';
import { usageProblem } from './usage-problem';

const EXIT = { bug: 1, input: 2, interrupted: 130 };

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
