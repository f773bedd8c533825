import { join, resolve } from 'node:path';
import { repositoryRoot } from './workspace.ts';

/** The committed build, or another one: `npm run build:dist -- DIR`, then `MANIFEST_GATE_DIST=DIR npm test`. */
const dist = resolve(repositoryRoot, process.env.MANIFEST_GATE_DIST ?? 'dist');

export const builtCli = join(dist, 'cli.js');
export const builtAction = join(dist, 'index.js');
