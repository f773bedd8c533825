import { describe, expect, it } from 'vitest';
import { filesOf, load, manifestsAt } from '../support/loading.ts';

const REASON = 'part of a Chainsaw or KUTTL test';

describe('a Chainsaw or KUTTL test', () => {
  it.each([
    ['tests/scale/chainsaw-test.yaml', 'tests/scale/ready.yaml', 'tests/scale/files/patch.yaml'],
    ['policy/.chainsaw-test/chainsaw-test.yml', 'policy/.chainsaw-test/bad-pod.yaml'],
    ['e2e/scale/00-install.yaml', 'e2e/scale/01-assert-ready.yaml'],
    ['test/kuttl/common/ready.yaml'],
  ])('is skipped and counted: %s', async (...files) => {
    const project = await load(manifestsAt('tests/app.yaml', ...files));
    expect(filesOf(project)).toEqual(['tests/app.yaml']);
    expect(project.skipped).toEqual(files.toSorted().map((file) => ({ file, reason: REASON })));
  });

  it.each([
    ['app/chainsaw-test.yaml', 'app/web.yaml'],
    ['chainsaw-test.yaml', 'tests/web.yaml'],
    ['apps/chainsaw/web.yaml'],
    ['latest/00-assert.yaml'],
    ['clusters/test/00-namespace.yaml', 'clusters/test/10-errors.yaml'],
  ])('is not seen in %s', async (...files) => {
    expect(filesOf(await load(manifestsAt(...files)))).toEqual(files);
  });

  it('is known from one of its files alone', async () => {
    const files = manifestsAt('app.yaml', 'e2e/a/00-assert.yaml', 'e2e/a/01-scale.yaml');
    expect(filesOf(await load(files, { paths: ['app.yaml', 'e2e/a/01-scale.yaml'] }))).toEqual(['app.yaml']);
  });
});
