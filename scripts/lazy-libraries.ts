import type { Plugin } from 'esbuild';
import { namesImported } from './imported-names.ts';

/** Most runs need none of these. Each is a CommonJS file of its own, which `require` can load in the middle of a run. */
export const LAZY_LIBRARIES: readonly string[] = ['glob', 'minimatch', 'yaml'];

/** For the `imports` of the build's package.json, by which every chunk finds them. */
export const LIBRARY_FILES: Readonly<Record<string, string>> = Object.fromEntries(
  LAZY_LIBRARIES.map((name) => [`#${name}`, `./libraries/${name}.cjs`]),
);

/** Gives the gate's own files stand-ins for the functions and classes that they import, which load the library when called. */
export const lazyLibraries: Plugin = {
  name: 'lazy-libraries',
  setup(build): void {
    build.onResolve({ filter: new RegExp(`^(?:${LAZY_LIBRARIES.join('|')})$`) }, ({ path, kind, importer }) => {
      if (importer.includes('node_modules')) return undefined;
      if (kind === 'require-call') return { path: `#${path}`, external: true };
      return { namespace: 'library', path: [path, ...namesImported(importer, path)].join(' ') };
    });
    build.onResolve({ filter: /^#/, namespace: 'library' }, ({ path }) => ({ path, external: true }));
    build.onLoad({ filter: /./, namespace: 'library' }, ({ path }) => {
      const [id = '', ...names] = path.split(' ');
      return { contents: names.map((name) => standIn(id, name)).join('\n') };
    });
  },
};

function standIn(id: string, name: string): string {
  const member = `(require('#${id}').${name})`;
  return `export function ${name}(...args) { return ${/^[A-Z]/.test(name) ? 'new ' : ''}${member}(...args); }`;
}
