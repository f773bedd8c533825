import { writeFileSync } from 'node:fs';
import { formatMarkdownFailure, markdownNote } from '../format/markdown.ts';
import { warn } from './log.ts';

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
