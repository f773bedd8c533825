import { expect, it } from 'vitest';
import { chart, template } from '../../render/helm/charts.ts';
import { release, repositoryOf } from '../../render/helm/repository.ts';
import { flux } from '../../support/flux-objects.ts';
import { gate } from '../../support/gate.ts';
import { describeWithTools } from '../../support/tools.ts';

const LISTED = 'namespace: shop\nresources: [release.yaml, source.yaml]\n';
const GENERATED = `${LISTED}configMapGenerator: [{name: db-values, literals: ['values.yaml={}']}]\n`;
const FROM_MAP = '  valuesFrom: [{kind: ConfigMap, name: db-values}]\n';
const NAME_REFERENCE =
  'nameReference: [{kind: ConfigMap, version: v1, fieldSpecs: [{kind: HelmRelease, path: spec/valuesFrom/name}]}]\n';

async function warnings(kustomization, rest = '', root = { 'team/all.yaml': flux('db') }) {
  const { url } = await repositoryOf(chart('db', { 'templates/a.yaml': template('db') }));
  const [source, own] = release(url, rest).split('---\n');
  const { outcome } = await gate({
    ...root,
    'db/kustomization.yaml': kustomization,
    'db/source.yaml': source,
    'db/release.yaml': own,
    'db/names.yaml': NAME_REFERENCE,
  });
  return outcome.diagnostics.flatMap(({ severity, rule, message }) =>
    severity === 'notice' ? [] : `${severity} ${rule}: ${message}`,
  );
}

describeWithTools('a HelmRelease in a kustomization', ['helm', 'kustomize'], () => {
  it('needs the source beside it to be listed', async () => {
    expect(await warnings(LISTED)).toEqual([]);
    expect(await warnings(LISTED.replace(', source.yaml', ''))).toEqual([
      'warning flux/missing-source: the source is the HelmRepository "shop/db", which is in "db/source.yaml", but nothing deploys that file',
    ]);
  });

  it('needs that too where a path in doubt makes the file one of the leftover manifests', async () => {
    const root = { 'all.yaml': flux('db') + flux('any', { path: ['$', '{ANY}'].join('') }) };
    expect(await warnings(LISTED.replace(', source.yaml', ''), '', root)).toContainEqual(
      expect.stringContaining('but nothing deploys that file'),
    );
  });

  it('needs the hash of its generated values', async () => {
    expect(await warnings(GENERATED, FROM_MAP)).toEqual([
      expect.stringMatching(/^warning refs\/misspelt-name: .* "db-values", but it has "db-values-\w{10}"/),
    ]);
    for (const remedy of ['configurations: [names.yaml]', 'generatorOptions: {disableNameSuffixHash: true}'])
      expect(await warnings(`${GENERATED}${remedy}\n`, FROM_MAP)).toEqual([]);
  });
});
