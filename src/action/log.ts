import { writeFileSync } from 'node:fs';
import { error, info, notice, warning } from '@actions/core';
import type { Annotation } from '../format/annotation.ts';
import { formatMarkdownFailure, markdownNote } from '../format/markdown.ts';
import { harmless, harmlessLines } from '../format/terminal.ts';

// All that the Action prints goes through this file, because the runner obeys commands that it finds in the log.

const ANNOTATORS = { error, warning, notice } as const;

export function log(text: string): void {
  info(harmlessLines(text.trimEnd()));
}

export function annotate({ severity, title, message, place }: Annotation): void {
  ANNOTATORS[severity](harmlessLines(message), {
    title: harmless(title),
    // The library escapes it, and any other change would name another file.
    file: place?.file,
    startLine: place?.line,
    endLine: place?.line,
    startColumn: place?.columns?.start,
    endColumn: place?.columns?.end,
  });
}

/** For trouble that must not change the verdict. */
export function warn(title: string, message: string): void {
  annotate({ severity: 'warning', title, message });
}

/** GitHub drops the whole of a summary over 1 MiB. The rest is room for notes that are added later. */
export const MOST_SUMMARY_BYTES = 1_000_000;

export function writeSummary(markdown: string): void {
  write(markdown, 'w');
}

export function addToSummary(sentence: string): void {
  write(`\n${markdownNote(sentence)}`, 'a');
}

/** Replaces what was written before, which may say that the gate passed. */
export function writeFailureSummary(title: string, message: string): void {
  write(formatMarkdownFailure(title, message), 'w');
}

// Not `core.summary`, which is asynchronous: a crashing process must be able to write too.
function write(markdown: string, flag: 'w' | 'a'): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (!file) return;
  try {
    writeFileSync(file, markdown, { flag });
  } catch (error) {
    warn('The job summary was not written', String(error));
  }
}

const DESCRIPTIONS = {
  result: '`pass` or `fail`. It is `fail` too when the gate could not run.',
  errors: 'The number of errors. It is 1 when the gate could not run.',
  warnings: 'The number of warnings.',
  objects: 'The number of Kubernetes objects that were read.',
  'report-path': 'The absolute path of the JSON report. Empty when the gate could not run.',
  'bundle-path':
    'The absolute path of the directory that holds the bundle. Empty when the gate could not run, or left out unchanged targets.',
  'bundle-digest':
    '`sha256:` and the hash of the bundle index, which holds the hash of every other file. Empty when `bundle-path` is.',
  'artifact-id': 'The id of the uploaded bundle. Empty when nothing was uploaded.',
};

/** The Action's outputs and their descriptions, from which `action.yml` is generated. */
export const OUTPUTS: Readonly<Record<string, string>> = DESCRIPTIONS;

/** An output that is absent is set to the empty string. */
export type Outputs = { readonly [Name in keyof typeof DESCRIPTIONS]?: string | number };
