import type { ExitCode } from '../model/outcome.ts';
import type { GivenOptions } from '../run/options/options.ts';
import type { OptionName } from '../run/options/table.ts';
import type { Host } from '../trees/host.ts';
import type { Output } from './output.ts';

export const PROGRAM = 'manifest-gate';

/** All that a command may use of its process. */
export interface Terminal {
  readonly host: Host;
  readonly stdout: Output;
  readonly stderr: Output;
  /** Where standard error is a log or a pipe: how to write a line of progress, and whether standard output goes there too. */
  readonly log?: { write(line: string): void; readonly hasStdout: boolean };
}

export interface CommandArguments {
  readonly given: GivenOptions;
  /** The words that are neither the command nor a flag. Paths go to `given` instead. */
  readonly operands: readonly string[];
}

export interface Command {
  readonly name: string;
  /** What follows its name, as `--help` shows it. */
  readonly operands: string;
  readonly summary: string;
  readonly flags: readonly OptionName[];
  readonly examples: readonly (readonly [args: string, purpose: string])[];
  run(args: CommandArguments, terminal: Terminal): Promise<ExitCode>;
}
