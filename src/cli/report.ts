import { formatWorkflowCommands } from '../format/annotation.ts';
import { formatJson } from '../format/json.ts';
import { formatJunit } from '../format/junit.ts';
import { formatMarkdown } from '../format/markdown.ts';
import { harmlessLines } from '../format/terminal.ts';
import { formatText } from '../format/text.ts';
import type { Outcome } from '../model/outcome.ts';
import { UsageError } from '../model/usage-error.ts';
import type { Options } from '../run/options/options.ts';
import { repositoryPathsFrom, sarifReport } from '../run/sarif.ts';
import type { Host } from '../trees/host.ts';
import type { Output } from './command.ts';
import { EXIT, type ExitCode } from './command.ts';

/** GitHub drops a job summary over 1 MiB. */
const MARKDOWN_BYTES = 1_000_000;

export function printReport(outcome: Outcome, options: Options, host: Host, output: Output): Promise<void> {
  const formatters: Readonly<Record<Options['format'], () => string>> = {
    text: () => formatText(outcome, output),
    json: () => formatJson(outcome),
    sarif: () => sarifReport(outcome, repositoryPathsFrom(host.cwd)),
    junit: () => formatJunit(outcome, options.failOn),
    github: () => formatWorkflowCommands(outcome, repositoryPathsFrom(host.cwd)),
    markdown: () => harmlessLines(formatMarkdown(outcome, { maxBytes: MARKDOWN_BYTES })),
  };
  return output.write(formatters[options.format]());
}

/** For a command that has no findings to report. */
export function listingFormat({ format }: Options, command: string): 'text' | 'json' {
  if (format === 'text' || format === 'json') return format;
  throw new UsageError(`${command} prints text or json; ${format} is a format for the findings of check and bundle`);
}

export function exitCodeOf({ passed }: Outcome): ExitCode {
  return passed ? EXIT.passed : EXIT.failed;
}
