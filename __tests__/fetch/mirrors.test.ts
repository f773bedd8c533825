import { expect, it } from 'vitest';
import { mirrored } from '../../src/fetch/mirrors.ts';
import { remoteSourcesIn } from '../../src/fetch/named-sources.ts';
import { urlOfSource } from '../../src/fetch/urls.ts';
import { resolveWithoutConfig } from '../../src/run/options/options.ts';
import { diskTree } from '../../src/trees/tree.ts';
import { namesIn, template } from '../render/helm/charts.ts';
import { configMap, gate } from '../support/gate.ts';
import { chartRepository, gitRepository } from '../support/source-servers.ts';
import { itWithTools } from '../support/tools.ts';
import { hostIn, workspace } from '../support/workspace.ts';
import { fetching } from './fetching.ts';
import { judge, needing } from './servers.ts';

const MIRRORS = { 'https://a.example/': 'https://m.example/a', 'https://a.example/team': 'https://n.example/' };
const REAL = 'https://charts.example';
const giving = (name) =>
  chartRepository([{ name: 'db', version: '1.0.0', files: { 'templates/a.yaml': template(name) } }]);
const through = ({ url }) => ({ ...needing(REAL), '.manifest-gate.yaml': `mirrors:\n  ${REAL}: ${url}\n` });

it.each([
  ['https://a.example', 'https://m.example/a'],
  ['https://a.example/team/db?key=a', 'https://n.example/db?key=a'],
  ['https://a.example/team-b', 'https://m.example/a/team-b'],
  ['https://a.example.org/team', 'https://a.example.org/team'],
  ['https://a.example:8443/team', 'https://a.example:8443/team'],
])('asks for %s at %s', (address, expected) => {
  expect(mirrored(address, MIRRORS)).toBe(expected);
});

it('reads pairs from flags and inputs, and says what is wrong with one', async () => {
  const read = (mirrors) => resolveWithoutConfig({ mirrors }).mirrors;
  expect(read(Object.entries(MIRRORS).map((pair) => pair.join('=')))).toEqual(MIRRORS);
  expect(
    read(
      Object.entries(MIRRORS)
        .map((pair) => pair.join(' = '))
        .join('\n'),
    ),
  ).toEqual(MIRRORS);
  expect(() => read('https://a.example')).toThrow('takes FROM=TO');
  expect(() => read('ghcr.io=oci://b.example')).toThrow('"ghcr.io" is not a valid address');
  expect(() => read('https://a.example=oci://b.example')).toThrow('only for an address that starts with oci://');
  expect(() => read('https://a.example=https://me:pw@b.example')).toThrow('"https://b.example" may have no password');
  await expect(gate({ '.manifest-gate.yaml': 'mirrors:\n  oci://a.example: b\n' })).rejects.toThrow(
    '.manifest-gate.yaml:2:20',
  );
});

it('serves an address for ssh, under the name of the real one', async () => {
  const server = await gitRepository({ a: 'a' });
  const { open } = fetching({ mirrors: { 'https://git.example/team': `http://${server.host}` } });
  expect(await open({ type: 'git', url: 'git@git.example:team/repo.git' })).toEqual({
    path: '<remote>/git.example/team/repo@HEAD',
  });
});

itWithTools('helm')("a change's own mirror waits for the merge, and opens no private address", async () => {
  const [old, own] = [await giving('old'), await giving('own')];
  const deferred = await judge(through(old), through(own), { given: { trust: 'facts', scope: 'all' } });
  expect(namesIn(deferred)).toEqual(['old', 'web']);
  expect(deferred.change.weakenings).toMatchObject([{ kind: 'mirrors', deferred: true, location: { line: 2 } }]);
  const trusted = await judge({ 'a.yaml': configMap('a') }, through(own));
  expect(trusted.diagnostics.map(({ message }) => message).join()).toContain('is a private address');
  expect(own.requests).toEqual([]);
  const given = { mirrors: `${REAL}=${own.url}` };
  expect(namesIn(await judge({ 'a.yaml': configMap('a') }, needing(REAL), { given }))).toContain('own');
});

it('a base names the servers that it downloads from, and no others', () => {
  const flux = (url) => `apiVersion: source.toolkit.fluxcd.io/v1\nkind: OCIRepository\nspec:\n  url: ${url}\n`;
  const files = {
    ...needing('https://dependency.example'),
    'flux.yaml': [
      flux('oci://flux.example/a'),
      flux('ssh://git@ssh.example/a'),
      flux(`oci://r.\${DOMAIN}/a`),
      'url: http://called.example\n',
    ].join('---\n'),
    'settings.yaml': configMap('a', 'data:\n  DOMAIN: "variable.example"\n'),
    'app/templates/app.yaml':
      '{{ if .Values.a }}\nsource: {repoURL: "registry.example:5000/charts"}\n# repoURL: http://comment.example\n',
    'set.yaml':
      "elements:\n  - repo: git@element.example:a/b\n    url: https://cluster.example\ntemplate:\n  repoURL: '{{ .repo }}'\n",
    'k/kustomization.yaml':
      'resources: ["https://base.example/a//b?ref=c"]\nhelmCharts: [{repo: "https://inflated.example"}]\n',
  };
  const hosts = remoteSourcesIn(diskTree(hostIn(workspace(files)))).map((address) =>
    urlOfSource(address)?.host.replace('.example', ''),
  );
  expect(hosts.sort()).toEqual([
    'base',
    'dependency',
    'element',
    'flux',
    'inflated',
    'r.variable',
    'registry:5000',
    'ssh',
  ]);
});
