import { error, info, notice, warning } from '@actions/core';
import type { Annotation } from '../format/annotation.ts';
import { harmless, harmlessLines } from '../format/harmless.ts';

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
