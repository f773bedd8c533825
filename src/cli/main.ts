#!/usr/bin/env node
import { harmless } from '../format/escape.ts';
import { EXIT } from '../model/outcome.ts';
import { UsageError } from '../model/usage-error.ts';
import { readStream } from '../trees/text.ts';
import { runCli } from './cli.ts';
import type { Terminal } from './command.ts';
import { isSamePlace, outputTo, progressOn } from './output.ts';

const terminal: Terminal = {
  host: {
    // Asked for during the run, where a directory that was deleted is reported like any other failure.
    get cwd(): string {
      try {
        return process.cwd();
      } catch {
        throw new UsageError('the working directory no longer exists');
      }
    },
    env: process.env,
    showProgress: progressOn(process.stderr, process.env),
    readStdin: () => readStream(process.stdin),
  },
  stdout: outputTo(process.stdout, process.env),
  stderr: outputTo(process.stderr, process.env),
  log: {
    write: (line) => process.stderr.write(`${harmless(line)}\n`),
    hasStdout: isSamePlace(process.stdout, process.stderr),
  },
};

// Should Node run out of work before the command has ended, that must not look like a pass.
process.exitCode = EXIT.couldNotRun;
// Every write was awaited, so even a slow pipe has taken the output. Left to end by itself, Node would first tidy the heap.
void runCli(process.argv.slice(2), terminal).then((code) => process.exit(code));
