import { isJsonArray } from '../../../model/json.ts';
import { valueAt } from '../../../model/path.ts';
import { positionsIn } from '../../../yaml/positions.ts';
import { readDocuments } from '../../../yaml/read.ts';
import type { Reader } from '../../files/reader.ts';
import type { Survey } from './survey.ts';

const NAMES_SECRET = /secretGenerator|\bkind["']?\s*:\s*["']?Secret\b/i;
const ENV_KEY = /^\s*[\w.-]+=(?=[^=\s])/;

export function hasSecrets({ layers, inputs, top }: Survey, reader: Reader): boolean {
  const files = new Set([...layers.values(), ...inputs].map(({ file }) => file));
  return (
    JSON.stringify(top.value).includes('Secret') ||
    [...files].some((file) => NAMES_SECRET.test(reader.peek(file) ?? ''))
  );
}

/** The files in which nothing tells that they are secret, masked column for column: a generator's, and JSON patches. */
export function maskedSecretFiles({ layers }: Survey, reader: Reader): Map<string, string> {
  const masked = new Map<string, string>();
  for (const { value, inputs } of layers.values()) {
    for (const { use, file, at } of inputs) {
      const isForSecret = use === 'patch' && valueAt(value, [...at.slice(0, 2), 'target', 'kind']) === 'Secret';
      if (use === 'secret')
        masked.set(file, maskData(reader.peek(file) ?? '', at.includes('envs') || at.includes('env')));
      else if (isForSecret) masked.set(file, maskOperations(reader.peek(file) ?? ''));
    }
  }
  return masked;
}

function maskData(text: string, isEnv: boolean): string {
  return text.replace(/.+/g, (line) => ((isEnv && ENV_KEY.exec(line)?.[0]) || '').padEnd(line.length, '*'));
}

/** With letters, since a star would start an alias and the patch must still parse. */
function maskOperations(text: string): string {
  const [document] = readDocuments('', text);
  if (document && document.value === undefined) return text.replace(/\S/g, '*');
  if (!document || !isJsonArray(document.value)) return text;
  const find = positionsIn(text, document.span);
  let [masked, done] = ['', 0];
  for (const index of document.value.keys()) {
    const { value, depth } = find([index, 'value']);
    if (depth < 2 || value.start < done) continue;
    masked += text.slice(done, value.start) + text.slice(value.start, value.end).replace(/\S/g, 'x');
    done = value.end;
  }
  return masked + text.slice(done);
}
