import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { CATALOGUE, gadget, SIZED } from '../catalog/fixtures.ts';
import { builtCli } from '../support/built.ts';
import { serve } from '../support/web.ts';
import { NO_NETWORK, workspace } from '../support/workspace.ts';

it('the built CLI downloads a schema through a proxy', async () => {
  const [origin, proxy] = [await serve(() => 404), await serve(() => JSON.stringify(SIZED))];
  const flags = ['--format', 'json', '--fail-on', 'never', '--schema-location', `${origin.url}/${CATALOGUE}`];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [builtCli, 'check', ...flags], {
    cwd: workspace({ 'gadget.json': gadget() }),
    env: { ...NO_NETWORK, HTTP_PROXY: proxy.url, NO_PROXY: '' },
  });
  expect(JSON.parse(stdout).findings).toMatchObject([{ severity: 'error', path: 'spec.size' }]);
  expect(stderr).toBe('');
});
