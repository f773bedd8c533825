import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import {
  CHART_LAYER,
  chartRepository,
  digestOf,
  dockerRegistry,
  FLUX_LAYER,
  fileServer,
  REGISTRY_LOGIN,
  tarball,
} from '../support/source-servers.ts';
import { describeWithTools } from '../support/tools.ts';
import { chartAt, dbCharts, fetching, mountOf } from './fetching.ts';

const artifactAt = ({ host }, more) => ({ type: 'artifact', url: `oci://${host}/team/app`, isInsecure: true, ...more });
const chartIn = ({ url }, version, more) => chartAt(`${url}/team`, version, { isInsecure: true, ...more });

describeWithTools('a real registry', ['registry', 'helm'], (tools) => {
  it('gives a chart by its version, a range or a digest', async () => {
    const registry = await dockerRegistry(tools.registry);
    const digests = [];
    for (const chart of dbCharts('1.0.0', '1.1.0+a', '2.0.0-rc.1', 'v3.0.0'))
      digests.push(await registry.pushChart('team', chart));
    const { version, open } = fetching();
    const wanted = ['1.0.0', '1.1.0+a', '^1', '1.0', '', '>=2.0.0-0', 'v3.0.0', '3.x', `1.0.0@${digests[0]}`];
    expect(await Promise.all(wanted.map((one) => version(chartIn(registry, one))))).toEqual([
      ...['1.0.0', '1.1.0+a', '1.1.0+a', '1.0.0', '1.1.0+a', '2.0.0-rc.1', 'v3.0.0', 'v3.0.0'],
      digests[0].replace(':', '_'),
    ]);
    const top = `${mountOf(registry)}/team/db@1.0.0`;
    expect(await open(chartIn(registry, '1.0.0'))).toEqual({ path: `${top}/db` });
    const layer = artifactAt(registry, { url: `${registry.url}/team/db`, tag: '1.0.0', mediaType: CHART_LAYER });
    expect(await open(layer)).toEqual({ path: top });
  });

  it('tells a missing version from a missing repository, and from what is no chart', async () => {
    const registry = await dockerRegistry(tools.registry);
    for (const chart of dbCharts('1.0.0', '1.2.0')) await registry.pushChart('team', chart);
    await registry.pushFiles('team/app', '1.0.0', { a: '' });
    const { open } = fetching();
    expect(await open(chartIn(registry, '1.1.0'))).toEqual({
      fault: 'version',
      cause: `${registry.host}/team/db has no version "1.1.0"; the nearest is 1.0.0, and the newest 1.2.0`,
    });
    const faults = [
      [chartIn(registry, '^2'), 'version'],
      [chartIn(registry, 'latest'), 'version'],
      [chartIn(registry, '1.0.0', { name: 'other' }), 'address'],
      [chartIn(registry, '1.0.0', { name: 'a b' }), 'address'],
      [chartIn(registry, '1.0.0', { name: 'app' }), 'content'],
      [artifactAt(registry), 'version'],
      [artifactAt(registry, { digest: digestOf('') }), 'version'],
      [artifactAt(registry, { digest: 'abc' }), 'content'],
      [artifactAt(registry, { tag: '1.0.0', mediaType: CHART_LAYER }), 'content'],
      [artifactAt(registry, { range: '*', tagFilter: '(' }), 'content'],
    ];
    for (const [source, fault] of faults) expect(await open(source)).toMatchObject({ fault });
  });

  it('gives an artifact by its digest, range, tag and layer', async () => {
    const registry = await dockerRegistry(tools.registry);
    const digests = {};
    for (const tag of ['latest', 'v1.0.0', '1.1.0-rc.1', '1.1.0-beta.2'])
      digests[tag] = await registry.pushFiles('team/app', tag, { './dir/a': tag });
    const layers = {
      [FLUX_LAYER]: await tarball({ 'dir/a': 'first' }),
      'application/x-tar': gunzipSync(await tarball({ 'dir/a': 'plain' })),
    };
    await registry.push('team/app', 'two', layers);
    const docker = {
      mediaType: 'application/vnd.docker.distribution.manifest.v2+json',
      config: 'application/vnd.docker.container.image.v1+json',
    };
    await registry.push(
      'team/app',
      'docker',
      { 'application/vnd.docker.image.rootfs.diff.tar.gzip': await tarball({ 'dir/a': 'docker' }) },
      docker,
    );
    const cases = [
      [{}, 'latest'],
      [{ digest: digests['v1.0.0'], tag: 'latest' }, 'v1.0.0'],
      [{ tag: `latest@${digests['v1.0.0']}` }, 'v1.0.0'],
      [{ range: '1.x', tag: 'latest' }, 'v1.0.0'],
      [{ range: '>=1.0.0-0', tagFilter: '(?i)-BETA' }, '1.1.0-beta.2'],
      [{ tag: 'two' }, 'first'],
      [{ tag: 'two', mediaType: 'application/x-tar' }, 'plain'],
      [{ tag: 'docker' }, 'docker'],
    ];
    const { read } = fetching();
    for (const [name, text] of cases) expect(await read(artifactAt(registry, name), 'dir/a')).toBe(text);
  });

  it('takes a password, and says when it is absent or wrong', async () => {
    const registry = await dockerRegistry(tools.registry, { htpasswd: true });
    await registry.pushChart('team', dbCharts('1.0.0')[0]);
    const source = chartIn(registry, '1.0.0');
    for (const logins of [
      [],
      [`${registry.host} ${REGISTRY_LOGIN}`],
      [`http://${registry.host}/other ${REGISTRY_LOGIN}`],
    ]) {
      const failure = await fetching({ logins }).open(source);
      expect(failure).toEqual({
        isDenied: true,
        cause: `${registry.host} asks for credentials (HTTP status 401)`,
        help: expect.stringContaining(`http://${registry.host}`),
      });
    }
    expect(registry.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
    expect((await fetching({ logins: [`http://${registry.host} ci:wrong`] }).open(source)).cause).toContain(
      'refuses the credentials',
    );
    const { isPublic, open } = fetching({ logins: [`http://${registry.host}/team ${REGISTRY_LOGIN}`] });
    expect(await isPublic(source)).toBe(false);
    expect(await open(chartIn(registry, '2.0.0'))).toMatchObject({ fault: 'version' });
  });

  it('stands in for another, also where an index points at that one', async () => {
    const registry = await dockerRegistry(tools.registry);
    await registry.pushChart('copy/team', { name: 'db', version: '1.0.0', files: { a: 'pushed' } });
    const index = await chartRepository([
      { name: 'db', version: '1.0.0', entry: { urls: ['oci://a.example/team/db:1.0.0'] } },
    ]);
    const { open, read } = fetching({ mirrors: { 'oci://a.example': `http://${registry.host}/copy` } });
    expect(await open(chartAt('oci://a.example/team'))).toEqual({ path: '<remote>/a.example/team/db@1.0.0/db' });
    expect(await read(chartAt(index.url), 'a')).toBe('pushed');
  });
});

it('verifies a manifest and its layer, and follows an index of manifests', async () => {
  const layer = await tarball({ a: 'a' });
  const manifest = JSON.stringify({ layers: [{ digest: digestOf(layer) }] });
  const server = await fileServer({
    'v2/team/app/manifests/latest': JSON.stringify({ manifests: [{ digest: digestOf(manifest) }] }),
    [`v2/team/app/manifests/${digestOf(manifest)}`]: manifest,
    [`v2/team/app/manifests/${digestOf('')}`]: manifest,
    [`v2/team/app/blobs/${digestOf(layer)}`]: layer,
  });
  const mismatch = { cause: `what ${server.host} sends does not match its digest`, help: expect.any(String) };
  expect(await fetching().read(artifactAt(server), 'a')).toBe('a');
  expect(await fetching().open(artifactAt(server, { digest: digestOf('') }))).toEqual(mismatch);
  server.files[`v2/team/app/blobs/${digestOf(layer)}`] = await tarball({ a: 'b' });
  expect(await fetching().open(artifactAt(server))).toEqual(mismatch);
});
