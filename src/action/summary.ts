import { writeFileSync } from 'node:fs';
import { formatMarkdown, formatMarkdownFailure, type MarkdownOptions, markdownNote } from '../format/markdown.ts';
import type { LinkTo } from '../format/markdown-findings.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Checkouts } from './checkout.ts';
import type { WorkflowEvent } from './event.ts';
import { warn } from './log.ts';

/** GitHub drops the whole of a summary over 1 MiB. The rest is room for notes that are added later. */
const MAX_BYTES = 1_000_000;

export function writeSummary(outcome: Outcome, options: Omit<MarkdownOptions, 'maxBytes'>): void {
  write(formatMarkdown(outcome, { ...options, maxBytes: MAX_BYTES }), 'w');
}

export function addToSummary(sentence: string): void {
  write(`\n${markdownNote(sentence)}`, 'a');
}

/** Replaces what was written before, which may say that the gate passed. */
export function writeFailureSummary(title: string, message: string): void {
  write(formatMarkdownFailure(title, message), 'w');
}

/** Links lead to the commit that was checked out. On a pull request's head, the lines can be elsewhere. */
export function lineLinks(event: WorkflowEvent, checkouts: Checkouts): LinkTo {
  return ({ file, line, precision }) => {
    const found = checkouts.find(file);
    const sha = found?.checkout.commit?.sha ?? event.sha;
    if (!found || !sha || !event.repositoryUrl) return undefined;
    const path = found.path.toWellFormed().split('/').map(encodeURIComponent).join('/');
    return `${event.repositoryUrl}/blob/${sha}/${path}${precision === 'file' ? '' : `#L${line}`}`;
  };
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
