import { describe, expect, it } from 'vitest';
import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { briefly, configMap } from '../support/gate.ts';
import { hostIn, workspace } from '../support/workspace.ts';

async function checkWithoutPrograms(files, given = {}) {
  const host = hostIn(workspace(files), { env: { PATH: '' } });
  return (await run(await resolveOptions(given, host), host)).outcome;
}

describe.each([
  ['helm', 'Chart.yaml', 'apiVersion: v2\nname: web\nversion: 1.0.0\n'],
  ['kustomize', 'kustomization.yaml', 'resources: []\n'],
])('without %s', (program, file, text) => {
  it('the run fails, and passes with the exclude that it names', async () => {
    const files = { [`web/${file}`]: text, 'a.yaml': configMap('a') };
    await expect(checkWithoutPrograms(files)).rejects.toThrow(
      new RegExp(`^${program} is not on PATH.*\nInstall .* the exclude "\\./web"\\.$`),
    );
    expect(briefly(await checkWithoutPrograms(files, { exclude: ['./web'] }))).toEqual([]);
  });

  it('no exclude is offered for the whole working directory', async () => {
    await expect(checkWithoutPrograms({ [file]: text })).rejects.toThrow(/\nInstall .*https:\S+\.$/);
  });
});
