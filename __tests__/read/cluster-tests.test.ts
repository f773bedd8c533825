import { describe, expect, it } from 'vitest';
import { filesOf, load, manifestsAt } from '../support/loading.ts';

const REASON = 'part of a Chainsaw or KUTTL test';

describe('a Chainsaw or KUTTL test', () => {
  it.each([
    ['e2e/scale/00-install.yaml', 'e2e/scale/01-assert.yaml', 'e2e/scale/files/patch.yaml'],
    ['tests/scale/00-install.yaml', 'tests/scale/01-assert-ready.yaml'],
    ['test/vars/00-apply.gotmpl.yaml', 'test/vars/00-assert.gotmpl.yaml'],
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
    ['envs/test/10-assertion-service.yaml', 'envs/test/app/web.yaml'],
    ['envs/e2e/10-assert-service.yaml', 'envs/e2e/10-db.yaml'],
    ['envs/test/chainsaw-test.yaml', 'envs/test/web.yaml'],
    ['tests/10-asserts.yaml'],
    ['clusters/test/00-namespace.yaml', 'clusters/test/10-errors.yaml'],
  ])('is not seen in %s', async (...files) => {
    expect(filesOf(await load(manifestsAt(...files)))).toEqual(files);
  });

  it.each([
    ['test/a/chainsaw-test.yml', 'apiVersion: chainsaw.kyverno.io/v1alpha1\nkind: Test\n'],
    ['test/a/01-wait.yaml', 'apiVersion: kuttl.dev/v1beta1\nkind: TestStep\n'],
    ['test/a/01-assert-ready.yaml', 'apiVersion: v1\nkind: Pod\nstatus:\n  phase: Running\n'],
    ['kuttl-test.yaml', 'apiVersion: kuttl.dev/v1beta1\nkind: TestSuite\ntestDirs: [./test/]\n'],
  ])('is known from what %s holds', async (file, text) => {
    const project = await load({ ...manifestsAt('app.yaml', 'test/a/00-install.yaml'), [file]: text });
    expect(filesOf(project)).toEqual(['app.yaml']);
  });

  it('hides its files from a glob, but not one that is named', async () => {
    const files = manifestsAt('app.yaml', 'e2e/a/00-assert.yaml', 'e2e/a/01-scale.yaml');
    const read = async (path) => filesOf(await load(files, { paths: ['app.yaml', path] }));
    expect(await read('e2e/a/01-*.yaml')).toEqual(['app.yaml']);
    expect(await read('e2e/a/01-scale.yaml')).toEqual(['app.yaml', 'e2e/a/01-scale.yaml']);
  });
});
