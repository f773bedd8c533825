import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { configMap } from '../support/gate.ts';
import { serve, serveFiles } from '../support/web.ts';
import { commitAll, workspace } from '../support/workspace.ts';
import { check, checkIn, crd, gadget, object } from './fixtures.ts';

const APP = { 'app/gadget.json': gadget() };
const LENIENT = crd('Gadget', 'v1', object({ spec: object({ size: { type: 'string' } }) }));
const UNCHECKED = ['schema/missing-schema'];

describe('crds', () => {
  it.each(['defs.yaml', '.', '*.yaml'])('takes the path %s, as schemas only', async (path) => {
    const outside = workspace({ 'defs.yaml': `${configMap('Not_Valid')}---\n${crd('Other')}---\n${crd()}` });
    const { errors, outcome } = await check(APP, { crds: [join(outside, path)] });
    expect(errors).toEqual(['spec.size']);
    expect(outcome.targets.flatMap(({ files }) => files)).toEqual(['app/gadget.json']);
  });

  it('goes before the CRDs that are merely in the repository', async () => {
    const files = { ...APP, 'a.yaml': LENIENT, 'b.yaml': crd() };
    expect((await check(files, { paths: ['app'] })).errors).toEqual([]);
    expect((await check(files, { paths: ['app'], crds: ['b.yaml'] })).errors).toEqual(['spec.size']);
  });

  it('is relative to the config file, which leaves a URL alone', async () => {
    const { url } = await serveFiles({ '/crd.yaml': crd('Other') });
    const config = `crds: [defs, "${url}/crd.yaml"]\nexclude: [defs]`;
    const files = {
      ...APP,
      'app/other.json': gadget(undefined, 'Other'),
      'ci/gate.yaml': config,
      'ci/defs/a.yaml': crd(),
    };
    expect((await check(files, { config: 'ci/gate.yaml' })).errors).toEqual(['spec.size', 'spec.size']);
  });

  it.each([
    ['gone', 'crds: the path "gone" does not exist'],
    ['gone/*.yaml', 'crds: the pattern "gone/*.yaml" matches no YAML or JSON file'],
    ['app', 'crds: "app" holds no CustomResourceDefinition'],
    ['broken.yaml', /holds no CustomResourceDefinition.*\(broken.yaml, line \d+: /],
    ['-', 'crds cannot be read from standard input'],
    ['ftp://me:secret@127.0.0.1/a', 'crds: ftp://127.0.0.1/a is not a valid http or https URL'],
    ['http://me:se/cret@127.0.0.1/a', 'crds: http://127.0.0.1/a is not a valid http or https URL'],
  ])('refuses %s', async (entry, message) => {
    const files = { ...APP, 'broken.yaml': `${crd()}  x: [\n` };
    await expect(check(files, { paths: ['app'], crds: [entry] })).rejects.toThrow(message);
  });

  it('refuses a URL that has nothing, or other manifests', async () => {
    const { url } = await serveFiles({ '/map.yaml': configMap('a') });
    await expect(check(APP, { crds: [`${url}/gone`] })).rejects.toThrow(`crds: there is nothing at ${url}/gone`);
    await expect(check(APP, { crds: [`${url}/map.yaml`] })).rejects.toThrow('holds no CustomResourceDefinition');
  });

  it('warns of rubbish, and prints no credentials', async () => {
    const { host } = await serve(() => '<html>Sign in</html>');
    const { outcome, messageOf } = await check(APP, { crds: [`http://me:hunter2@${host}/crds?token=hunter2`] });
    expect(messageOf('gate/unavailable-schema')).toContain(
      `Gadget (shop.example.com/v1) went unchecked, because http://${host}/crds could not be used`,
    );
    expect(JSON.stringify(outcome.diagnostics)).not.toContain('hunter2');
  });

  it('downloads nothing while every kind has a schema', async () => {
    const { url, requests } = await serve(() => 500);
    const given = { crds: [url], openapi: [url], 'schema-location': [url] };
    expect((await check({ ...APP, 'app/crd.yaml': crd(), 'app/map.yaml': configMap('a') }, given)).errors).toHaveLength(
      1,
    );
    expect(requests).toEqual([]);
  });
});

describe('the search of the repository', () => {
  it("finds a chart's CRDs from another directory", async () => {
    const root = workspace({ ...APP, 'chart/Chart.yaml': 'name: a\nversion: 1.0.0', 'chart/crds/a.yaml': crd() });
    commitAll(root);
    expect((await checkIn(join(root, 'app'))).errors).toEqual(['spec.size']);
    expect((await checkIn(workspace(), { paths: [join(root, 'app')] })).errors).toEqual(['spec.size']);
  });

  it("passes over patches, templates, old versions and tests' copies", async () => {
    const files = {
      ...APP,
      'a/patch.yaml': crd().replace(/ {2}versions:.*/s, ''),
      'b/template.yaml': `{{- if .Values.crds }}\n${LENIENT}{{- end }}\n`,
      'c/old.yaml': crd('Gadget', 'v1alpha1'),
      'd/testdata/crd.yaml': LENIENT,
      'e/crd.yaml': crd(),
    };
    expect((await check(files, { paths: ['app'] })).errors).toEqual(['spec.size']);
  });

  it('finds the CRD that a misspelt kind was meant for', async () => {
    const files = { 'app/a.json': gadget({ spec: {} }, 'gadget'), 'crd.yaml': crd() };
    expect((await check(files, { paths: ['app'] })).errors).toEqual(['kind']);
  });

  it('leaves out what is ignored, excluded or outside the workspace', async () => {
    const root = workspace({ ...APP, '.gitignore': 'build/', 'build/crd.yaml': crd(), 'old/crd.yaml': crd() });
    symlinkSync(workspace({ 'crd.yaml': crd() }), join(root, 'link'));
    const given = { paths: ['app'], exclude: ['old'] };
    expect((await checkIn(root, given)).rules).toEqual(UNCHECKED);
    await expect(checkIn(root, { ...given, crds: ['link'] })).rejects.toThrow('link leads outside the workspace');
  });
});
