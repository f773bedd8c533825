import { stringifyJson } from '../../../model/json.ts';
import type { Reader } from '../../files/reader.ts';
import type { Survey } from './survey.ts';

const NAMES_SECRET = /secretGenerator|\bkind["']?\s*:\s*["']?Secret\b/i;
/** A faulty key stays too, since its line is found by it. Padded base64 is no key. */
const ENV_KEY = /^\s*[^\s#=][^=]*=(?=[^=\s])/;

export function hasSecrets({ layers, inputs, top }: Survey, reader: Reader): boolean {
  const files = new Set([...layers.values(), ...inputs].map(({ file }) => file));
  return (
    stringifyJson(top.value).includes('Secret') || [...files].some((file) => NAMES_SECRET.test(reader.peek(file) ?? ''))
  );
}

/** A secretGenerator's files, in which nothing tells that they are secret, masked column for column. */
export function maskedSecretFiles({ inputs }: Survey, reader: Reader): Map<string, string> {
  return new Map(
    inputs
      .filter(({ use }) => use === 'secret')
      .map(({ file, at }) => [file, maskData(reader.peek(file) ?? '', at.includes('envs') || at.includes('env'))]),
  );
}

function maskData(text: string, isEnv: boolean): string {
  return text.replace(/.+/g, (line) => ((isEnv && ENV_KEY.exec(line)?.[0]) || '').padEnd(line.length, '*'));
}
