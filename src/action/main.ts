import { setOutput } from '@actions/core';
import { formatMarkdownFailure } from '../format/markdown.ts';
import { EXIT } from '../model/outcome.ts';
import { UsageError } from '../model/usage-error.ts';
import { runAction } from './action.ts';
import { annotate, log, writeSummary } from './log.ts';
import { OUTPUTS, type Outputs } from './outputs.ts';

let outputs: Outputs | undefined;
let hasFailed = false;

function fail(error: unknown): void {
  if (hasFailed) return;
  hasFailed = true;
  const isUsage = error instanceof UsageError;
  const title = isUsage ? 'Manifest Gate could not run' : 'Manifest Gate failed unexpectedly';
  const message = isUsage ? error.message : `${error}\nThis is no verdict on the manifests. The log has the details.`;
  annotate({ severity: 'error', title, message });
  if (!isUsage && error instanceof Error && error.stack) log(error.stack);
  // This replaces what was written before, which may say that the gate passed.
  writeSummary(formatMarkdownFailure(title, message));
  // Work may still be under way. The empty write calls back once the log has been flushed.
  process.stdout.write('', () => process.exit());
}

/** The one place that gives the verdict, so that the outputs and the exit code agree however the process ends. */
function conclude(): void {
  const finished = hasFailed ? undefined : outputs;
  if (!finished) process.exitCode = EXIT.couldNotRun;
  else process.exitCode = finished.result === 'pass' ? EXIT.passed : EXIT.failed;
  const values = new Map(Object.entries(finished ?? { result: 'fail', errors: 1, warnings: 0, objects: 0 }));
  try {
    for (const name of Object.keys(OUTPUTS)) setOutput(name, values.get(name));
  } catch (error) {
    // A later step would take the missing outputs for a verdict.
    annotate({ severity: 'error', title: 'The outputs were not set', message: String(error) });
    process.exitCode = EXIT.couldNotRun;
  }
}

// A log that cannot be written changes no verdict.
process.stdout.on('error', () => {});
process.on('uncaughtException', fail);
process.on('unhandledRejection', fail);
process.on('exit', conclude);

runAction().then((finished) => {
  outputs = finished;
}, fail);
