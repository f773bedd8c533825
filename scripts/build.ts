import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { LAZY_LIBRARIES, LIBRARY_FILES, lazyLibraries } from './lazy-libraries.ts';
import { leanBuiltins } from './lean-builtins.ts';
import { describeLicences } from './licences.ts';

const outdir = resolve(process.argv[2] ?? 'dist');

// Chunk names carry hashes, so files of an earlier build would stay behind.
await rm(outdir, { recursive: true, force: true });
await mkdir(outdir, { recursive: true });

const COMMON = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  minify: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
} as const;

const gate = await build({
  ...COMMON,
  entryPoints: { cli: 'src/cli/main.ts', index: 'src/action/main.ts' },
  outdir,
  // CommonJS crashes at start, because the Azure SDK reads import.meta.url.
  format: 'esm',
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
  // Bundled CommonJS code calls require. Some of it imports createRequire too, hence the alias.
  banner: { js: "import { createRequire as __cr } from 'node:module'; const require = __cr(import.meta.url);" },
  plugins: [leanBuiltins, lazyLibraries],
});

const libraries = await build({
  ...COMMON,
  entryPoints: Object.fromEntries(LAZY_LIBRARIES.map((name) => [name, name])),
  outdir: join(outdir, 'libraries'),
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
});

const bundledFiles = Object.keys({ ...gate.metafile.inputs, ...libraries.metafile.inputs });
await writeFile(
  join(outdir, 'package.json'),
  `${JSON.stringify({ type: 'module', imports: LIBRARY_FILES }, null, 2)}\n`,
);
await writeFile(join(outdir, 'licenses.txt'), await describeLicences(bundledFiles));
