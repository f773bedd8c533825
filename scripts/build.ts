import { chmod, rm, writeFile } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { build, type PreRenderedChunk } from 'rolldown';
import { describeLicences, packageOf } from './licences.ts';

const dir = resolve(process.argv[2] ?? 'dist');

/** A `.cjs` file in `src/` loads each of these with `require`, on first use. Rolldown would put them in its chunk. */
const REQUIRED_LATE = ['yaml', 'glob'];

// The chunk of a module that is gone would stay behind.
await rm(dir, { recursive: true, force: true });

const { output } = await build({
  input: {
    cli: 'src/cli/main.ts',
    index: 'src/action/main.ts',
    ...Object.fromEntries(REQUIRED_LATE.map((name) => [`chunks/${name}`, name])),
  },
  plugins: [{ name: 'required-late', resolveId: asOwnChunk }],
  platform: 'node',
  transform: { target: 'node20' },
  output: {
    dir,
    // ES modules start more slowly: importing one of Node's own modules loads everything that it exports.
    format: 'cjs',
    strict: true,
    minify: true,
    // Node reads a file of pure ASCII faster, and keeps it in half the memory.
    charset: 'ascii',
    comments: false,
    // Short names are dealt out by position, so one new export would change every chunk that imports the others.
    minifyInternalExports: false,
    chunkFileNames: (chunk) => `chunks/${chunkName(chunk)}.js`,
    // What both programs load at start is one file. Each `await import()` gets a chunk of its own.
    codeSplitting: {
      groups: [
        { name: 'gate', test: (file) => file.startsWith(resolve('src') + sep), tags: ['$initial'], minShareCount: 2 },
      ],
    },
  },
});

await chmod(join(dir, 'cli.js'), 0o755);
const bundledFiles = output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
await writeFile(join(dir, 'package.json'), `${JSON.stringify({ type: 'commonjs' }, null, 2)}\n`);
await writeFile(join(dir, 'licenses.txt'), await describeLicences(bundledFiles));

/** A library's chunk is named for its package, since its main file is often called `index` or `build`. */
function chunkName({ name, facadeModuleId, moduleIds }: PreRenderedChunk): string {
  const library = packageOf(facadeModuleId ?? moduleIds.at(-1) ?? '');
  return library ? library.replace('@', '').replace(sep, '-') : name;
}

function asOwnChunk(name: string, importer: string | undefined): { id: string; external: true } | null {
  return REQUIRED_LATE.includes(name) && importer?.endsWith('.cjs') ? { id: `./${name}.js`, external: true } : null;
}
