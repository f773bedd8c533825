import { readOutput } from '../../../manifests/classify.ts';
import type { Printed } from '../output.ts';

const BROKEN = /^YAML parse error on (.+?): error /;
const WRONG_TYPE = /cannot unmarshal \w+ into Go struct field \S*metadata/;
const REFUSALS: ReadonlySet<string> = new Set(['yaml/syntax-error', 'gate/stray-document', 'gate/missing-type']);

/** The template whose output Helm could not read, by Helm's name for it. */
export function brokenTemplate(error: string): string | undefined {
  return BROKEN.exec(error)?.[1];
}

/** Whether the usual checks will find what Helm found, and so put it on the template's own line. */
export function showsFault({ text }: Printed, error: string): boolean {
  const { findings, resources } = readOutput('', text, {});
  return findings.some(({ rule }) => REFUSALS.has(rule)) || (resources.length > 0 && WRONG_TYPE.test(error));
}
