import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { leanBuiltins } from './lean-builtins.ts';
import { describeLicences } from './licences.ts';

const outdir = resolve(process.argv[2] ?? 'dist');

// Chunk names carry hashes, so files of an earlier build would stay behind.
await rm(outdir, { recursive: true, force: true });
await mkdir(outdir, { recursive: true });

const { metafile } = await build({
  entryPoints: { cli: 'src/cli/main.ts', index: 'src/action/main.ts' },
  outdir,
  bundle: true,
  platform: 'node',
  target: 'node20',
  // CommonJS crashes at start, because the Azure SDK reads import.meta.url.
  format: 'esm',
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
  minify: true,
  legalComments: 'none',
  metafile: true,
  // Bundled CommonJS code calls require. Some of it imports createRequire too, hence the alias.
  banner: { js: "import { createRequire as __cr } from 'node:module'; const require = __cr(import.meta.url);" },
  plugins: [leanBuiltins],
  logLevel: 'warning',
});

await writeFile(join(outdir, 'package.json'), '{ "type": "module" }\n');
await writeFile(join(outdir, 'licenses.txt'), await describeLicences(Object.keys(metafile.inputs)));
