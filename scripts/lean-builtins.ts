import { createRequire } from 'node:module';
import type { Plugin } from 'esbuild';
import { namesImported } from './imported-names.ts';

/** Slow to load, and of no use to a plain check. */
const DEFERRED = /^node:(?:child_process|crypto|fs\/promises|stream\/consumers|timers\/promises|zlib)$/;

const load = createRequire(import.meta.url);

/**
 * Importing one of Node's modules reads every one of its exports, and so loads all that Node itself had put off. This
 * gives the gate's own files just the members that they name, and loads the heaviest modules at the first call.
 */
export const leanBuiltins: Plugin = {
  name: 'lean-builtins',
  setup(build): void {
    build.onResolve({ filter: /^node:/ }, ({ path, kind, importer }) => {
      const names = kind === 'import-statement' && importer.endsWith('.ts') ? namesImported(importer, path) : [];
      return names.length > 0 ? { namespace: 'builtin', path: [path, ...names].join(' ') } : undefined;
    });
    build.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => {
      const [id = '', ...names] = path.split(' ');
      return { contents: names.map((name) => `export const ${name} = ${memberOf(id, name)};`).join('\n') };
    });
  },
};

function memberOf(id: string, name: string): string {
  const member = `require('${id}').${name}`;
  return DEFERRED.test(id) && isPlainFunction(id, name) ? `(...args) => ${member}(...args)` : member;
}

/** A stand-in would be no class, and would lack the symbol that `promisify` looks for. */
function isPlainFunction(id: string, name: string): boolean {
  const member: unknown = load(id)[name];
  return /^[a-z]/.test(name) && typeof member === 'function' && Object.getOwnPropertySymbols(member).length === 0;
}
