import type { Host } from '../load/host.ts';
import type { GivenOptions, OptionName } from '../run/options.ts';
import type { Output } from './output.ts';

export const PROGRAM = 'manifest-gate';

export const EXIT = { passed: 0, failed: 1, couldNotRun: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** All that a command may use of its process. */
export interface Terminal {
  readonly host: Host;
  readonly stdout: Output;
  readonly stderr: Output;
}

export interface Arguments {
  readonly given: GivenOptions;
  /** What is neither the command nor a flag. Paths are not here, but in `given`. */
  readonly operands: readonly string[];
}

export interface Command {
  readonly name: string;
  /** What follows its name, as `--help` shows it. */
  readonly operands: string;
  readonly summary: string;
  readonly flags: readonly OptionName[];
  /** Arguments, and what they do. */
  readonly examples: readonly (readonly [string, string])[];
  run(args: Arguments, terminal: Terminal): Promise<ExitCode>;
}
