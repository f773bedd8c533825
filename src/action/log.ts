import { writeFileSync } from 'node:fs';
import { error, info, notice, setSecret, warning } from '@actions/core';
import type { Annotation } from '../format/annotation.ts';
import { harmless, harmlessLines } from '../format/escape.ts';
import { markdownNote } from '../format/markdown.ts';
import type { Severity } from '../model/finding.ts';

// All that the Action prints goes through this file, because the runner obeys commands that it finds in the log.

const ANNOTATORS = { error, warning, notice } as const;

export function log(text: string): void {
  info(harmlessLines(text.trimEnd()));
}

/** Has the runner hide a text wherever a later line of the log holds it. */
export function hideInLog(secret: string): void {
  setSecret(secret);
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

/** Reports trouble that must not change the verdict. */
export function warn(title: string, message: string): void {
  annotate({ severity: 'warning', title, message });
}

/** Annotates the step, and repeats the message in the job summary. */
export function announce(severity: Severity, title: string, message: string): void {
  annotate({ severity, title, message });
  addToSummary(message);
}

export function addToSummary(sentence: string): void {
  writeSummary(`\n${markdownNote(sentence)}`, 'a');
}

/** `core.summary` is asynchronous, and a crashing process must be able to write too. */
export function writeSummary(markdown: string, flag: 'w' | 'a' = 'w'): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (!file) return;
  try {
    writeFileSync(file, markdown, { flag });
  } catch (error) {
    warn('The job summary was not written', String(error));
  }
}
