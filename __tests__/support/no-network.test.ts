import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { gadget } from '../catalog/fixtures.ts';
import { briefly, gate } from './gate.ts';
import { repositoryRoot } from './workspace.ts';

const sources = ['__tests__', 'scripts'].flatMap((top) =>
  readdirSync(join(repositoryRoot, top), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts') && !name.endsWith('no-network.test.ts'))
    .map((name) => [join(top, name), readFileSync(join(repositoryRoot, top, name), 'utf8')]),
);
const filesWhere = (holds) => sources.flatMap(([file, text]) => (holds(text) ? file : []));

// The gate downloads by default, so each way to start it must close the way out.
it('every file that starts the built gate gives each run NO_NETWORK or --offline', () => {
  const startsGate = (text) => /\bbuilt(?:Cli|Action)\b|node_modules\/\.bin|\[cli, /.test(text);
  const isShort = (text) => {
    const code = text.replace(/^import .*/gm, '');
    const starts = code.match(/\(\s*(?:process\.execPath|tools\.node24),|: process\.execPath\b/g) ?? [];
    const guards = code.match(/\bNO_NETWORK\b|'--offline'/g) ?? [];
    return /child_process|process\.execPath/.test(text) && guards.length < Math.max(1, starts.length);
  };
  expect(filesWhere((text) => startsGate(text) && isShort(text))).toEqual([]);
});

it('every host that a test or script makes has NO_NETWORK, or runs offline', () => {
  expect(filesWhere((text) => /\breadStdin:/.test(text) && !/\bNO_NETWORK\b|offline: true/.test(text))).toEqual([]);
});

it('the catalogues that tests reach are empty', async () => {
  const { outcome } = await gate({ 'a.json': gadget() });
  expect(briefly(outcome)).toEqual(['a.json:1 notice schema/missing-schema']);
});
