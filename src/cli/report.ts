import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { formatWorkflowCommands, type RepositoryPath } from '../format/annotation.ts';
import { harmlessLines } from '../format/escape.ts';
import { formatJson } from '../format/json.ts';
import { formatJunit } from '../format/junit.ts';
import { formatMarkdown, MOST_SUMMARY_BYTES } from '../format/markdown.ts';
import { formatSarif } from '../format/sarif.ts';
import { formatText } from '../format/text.ts';
import type { Outcome } from '../model/outcome.ts';
import { EXIT, type ExitCode } from '../model/outcome.ts';
import { STDIN } from '../model/resource.ts';
import { UsageError } from '../model/usage-error.ts';
import type { Options } from '../run/options/options.ts';
import { repositoryRoot } from '../trees/git.ts';
import type { Host } from '../trees/host.ts';
import { isInside, sha256 } from '../trees/paths.ts';
import { withForwardSlashes } from '../trees/patterns.ts';
import type { Output } from './output.ts';

const WHOLE_DIFF = 'The command "manifest-gate diff" prints the whole diff.';

export function printReport(outcome: Outcome, options: Options, host: Host, output: Output): Promise<void> {
  const { verbose } = options;
  const formatters: Readonly<Record<Options['format'], () => string>> = {
    text: () => formatText(outcome, { colour: output.colour, verbose }),
    json: () => formatJson(outcome),
    sarif: () => formatSarif(outcome, repositoryPathsFrom(host.cwd), sha256),
    junit: () => formatJunit(outcome, options.failOn),
    github: () => formatWorkflowCommands(outcome, repositoryPathsFrom(host.cwd), verbose),
    markdown: () =>
      harmlessLines(formatMarkdown(outcome, { maxBytes: MOST_SUMMARY_BYTES, verbose, wholeDiffNote: WHOLE_DIFF })),
  };
  return output.write(formatters[options.format]());
}

/** The format of a command that has no findings to report. */
export function listingFormat({ format }: Options, command: string): 'text' | 'json' {
  if (format === 'text' || format === 'json') return format;
  throw new UsageError(`${command} prints text or json; ${format} is a format for the findings of check and bundle`);
}

export function exitCodeOf({ passed }: Outcome): ExitCode {
  return passed ? EXIT.passed : EXIT.failed;
}

/** Paths from the repository around a directory, or without one from the directory. GitHub needs links resolved. */
function repositoryPathsFrom(directory: string): RepositoryPath {
  const cwd = realpathSync.native(directory);
  const root = repositoryRoot(cwd) ?? cwd;
  return (file) => {
    const written = resolve(cwd, file);
    const real = existsSync(written) ? realpathSync.native(written) : written;
    return file !== STDIN && isInside(real, root) ? withForwardSlashes(relative(root, real)) : undefined;
  };
}
