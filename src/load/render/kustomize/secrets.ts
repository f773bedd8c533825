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

/** The files that a secretGenerator reads, starred out column for column. Nothing in them tells that they are secret. */
export function maskedSecretFiles({ inputs }: Survey, reader: Reader): Map<string, string> {
  const masked = inputs
    .filter(({ use }) => use === 'secret')
    .map(({ file, at }) => {
      const isEnv = at.includes('envs') || at.includes('env');
      const text = (reader.peek(file) ?? '').replace(/.+/g, (line) =>
        ((isEnv && ENV_KEY.exec(line)?.[0]) || '').padEnd(line.length, '*'),
      );
      return [file, text] as const;
    });
  return new Map(masked);
}
