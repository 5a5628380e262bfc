import { CommanderError } from 'commander';
import { noticeText } from '../core/render/text';
import { attemptAsync, problem } from '../core/report/notice';
import { expectedProblem } from '../node/failures';
import { languageOf, useLanguage } from '../node/language';
import { ThreadPool } from '../node/thread-pool';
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
  const commands = new Commands(new ThreadPool(language), caller, language);
  let help = '';
  try {
    await program(commands, (text) => (help += text))
      .parseAsync(args, { from: 'user' })
      .catch((error: unknown) => {
        if (!(error instanceof CommanderError) || error.exitCode !== 0) throw error;
        return print(help);
      });
    return 0;
  } catch (error) {
    if (caller.signal.aborted) return EXIT.interrupted;
    if (error instanceof CommanderError && error.code === 'commander.help') return EXIT.input;
    const cause = error instanceof CommanderError ? problem('usage', usageProblem(error)) : expectedProblem(error);
    const text = cause ? noticeText(cause, commands.hints) : error instanceof Error ? error.stack : String(error);
    await attemptAsync(() => print(`${text}\n`, process.stderr));
    return cause ? EXIT.input : EXIT.bug;
  }
}

// Each write reports its own error.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
void main(process.argv.slice(2)).then((code) => process.exit(code));
