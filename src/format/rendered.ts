import type { Diagnostic } from '../model/outcome.ts';
import { cutShort } from '../model/wording.ts';

const LONGEST_LINE = 200;

/** The one line of a chart's or kustomization's output that has the fault, with a Secret's values masked. */
export function renderedLine({ rendered }: Diagnostic): string | undefined {
  const text = rendered?.excerpt.find(({ line }) => line === rendered.location.line)?.text.trim();
  return text && cutShort(text, LONGEST_LINE);
}
