import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { briefly, configMap, gateIn } from '../support/gate.ts';
import { workspace } from '../support/workspace.ts';

it("a bundle's index hides only the files that a bundle has", async () => {
  const files = ['apps/a.yaml', 'apps/web/b.yaml', 'apps/web/bundle.yaml', 'apps/web/stages/01-objects.yaml'];
  const directory = workspace({
    'apps/index.json': JSON.stringify({ generator: 'manifest-gate' }),
    ...Object.fromEntries(files.map((file, index) => [file, configMap(`Bad${index}`)])),
  });
  symlinkSync('..', join(directory, 'apps/web/up'));
  expect(briefly((await gateIn(directory)).outcome)).toEqual([
    'apps/a.yaml:4 error builtin/invalid-name',
    'apps/web/b.yaml:4 error builtin/invalid-name',
  ]);
});
