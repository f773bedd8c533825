import { readFileSync } from 'node:fs';

const NAMED_IMPORT = /^import \{([^}]*)\} from '([^']+)';/gm;

/** The values, and not the types, that one of our source files imports from a module. */
export function namesImported(importer: string, id: string): string[] {
  return [...readFileSync(importer, 'utf8').matchAll(NAMED_IMPORT)]
    .flatMap(([, list = '', from]) => (from === id ? list.split(',') : []))
    .map((entry) => entry.trim().split(' ')[0] ?? '')
    .filter((name) => name && name !== 'type');
}
