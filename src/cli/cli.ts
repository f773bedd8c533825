import { version } from '../../package.json';
import { CREDENTIALS_VARIABLE } from '../fetch/credentials.ts';
import { joinParagraphs, type Paint, painter } from '../format/terminal.ts';
import { EXIT, type ExitCode } from '../model/outcome.ts';
import { UsageError } from '../model/usage-error.ts';
import type { GivenOptions } from '../run/options/options.ts';
import { occasionally } from '../run/progress.ts';
import { type CommandLine, parseArguments } from './arguments.ts';
import { type Command, PROGRAM, type Terminal } from './command.ts';
import { commandHelp, programHelp } from './help.ts';

/** Never rejects: an uncaught error would exit with 1, which means findings. */
export async function runCli(argv: readonly string[], terminal: Terminal): Promise<ExitCode> {
  try {
    return await answer(parseArguments(argv), terminal);
  } catch (error) {
    const { stderr } = terminal;
    // Where standard error cannot be written either, the exit code is all that is left to tell.
    await stderr.write(formatError(error, painter(stderr.colour))).catch(() => {});
    return EXIT.couldNotRun;
  }
}

async function answer(request: CommandLine, terminal: Terminal): Promise<ExitCode> {
  const { stdout, stderr } = terminal;
  const paint = painter(stdout.colour);
  switch (request.type) {
    case 'run': {
      // There is no flag for them, since other users can see a program's arguments.
      const given = { ...request.args.given, credentials: terminal.host.env[CREDENTIALS_VARIABLE] };
      return request.command.run({ ...request.args, given }, withLoggedProgress(terminal, request.command, given));
    }
    case 'version':
      await stdout.write(`${version}\n`);
      return EXIT.passed;
    case 'help':
      await stdout.write(request.command ? commandHelp(request.command, paint) : programHelp(paint));
      return EXIT.passed;
    case 'no-command':
      await stderr.write(programHelp(painter(stderr.colour)));
      return EXIT.couldNotRun;
  }
}

/** Without a line to rewrite, progress goes to the log, unless a program will read a report or objects from there. */
function withLoggedProgress(terminal: Terminal, { name }: Command, { format = 'text', out }: GivenOptions): Terminal {
  const { host, log } = terminal;
  if (host.showProgress || !log) return terminal;
  const printsObjects = name === 'bundle' && out === undefined;
  const isForPeople = format === 'text' || format === 'github';
  const isReadByProgram = log.hasStdout ? printsObjects || !isForPeople : printsObjects && !isForPeople;
  return isReadByProgram ? terminal : { ...terminal, host: { ...host, showProgress: occasionally(log.write) } };
}

function formatError(error: unknown, paint: Paint): string {
  const trace = (error instanceof Error && error.stack) || String(error);
  const message =
    error instanceof UsageError
      ? error.message
      : `this is a bug in ${PROGRAM} ${version}, not a fault in your files; please report it with this trace\n${trace}`;
  const [first, ...rest] = message.split('\n').map((line) => paint('plain', line));
  return joinParagraphs([[`${paint('error', 'error:')} ${first}`, ...rest]]);
}
