import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { expect, it } from 'vitest';
import { chart, describeWithHelms, metadata, namesIn, template } from '../render/helm/charts.ts';
import { briefly } from '../support/gate.ts';
import { serve } from '../support/web.ts';
import { indexOf, judge, needing, outside, packaged, registry } from './servers.ts';

async function tarOf(entries) {
  const tar = pack();
  for (const [header, content = ''] of entries) tar.entry(header, content);
  tar.finalize();
  return buffer(tar);
}

describeWithHelms('a chart that the gate downloads', (check, helm) => {
  it.each([
    ['*', '2.0.0'],
    ['>=1.0.0, <2.0.0', '1.10.0'],
    ['1.2', '1.2.3'],
    ['^1.0.0, !=1.10.0', '1.2.3'],
    ['>2.0.0-0', '3.0.0-rc.1'],
  ])('is for %s the version %s', async (range, version) => {
    const entries = ['1.2.3', 'latest', '3.0.0-rc.1', '1.10.0', '2.0.0', '1.0.0'].map(
      (each) =>
        `  - name: db\n    description: one\n      two\n    urls:\n    - db-${each}.tgz\n    version: ${each}\n`,
    );
    const index = `apiVersion: v1\nentries:\n  a: []\n  db:\n${entries.join('')}  z:\n  - version: 9.0.0\ngenerated: now\n`;
    const archive = packaged(helm, version);
    const web = await serve(({ url }, response) =>
      url.includes('index') ? index : void response.setHeader('content-encoding', 'gzip').end(archive),
    );
    expect(namesIn(await check(needing(`http://me:pw@${web.host}/stable?key=a`, range)))).toEqual([
      `db-${version}`,
      'web',
    ]);
    expect(web.paths()).toEqual(['/stable/index.yaml?key=a', `/stable/db-${version}.tgz?key=a`]);
    expect(web.requests[1].headers.authorization).toBe(`Basic ${btoa('me:pw')}`);
  });

  it.each([
    ['^2', 'has no version "^2"'],
    ['newest', 'not a valid range'],
  ])('is not found for %s', async (range, why) => {
    const web = await serve(() => indexOf('db.tgz'));
    expect((await check(needing(web.url, range))).diagnostics[0].message).toContain(why);
  });

  it('comes from a registry by its version or a range, if the authority is trusted', async () => {
    const archives = {
      '1.0.0': packaged(helm),
      '1.1.0_a': packaged(helm, '1.1.0+a'),
      '2.0.0': packaged(helm, '2.0.0'),
    };
    const { env } = await outside(helm, registry(archives));
    const from = (version, more) =>
      judge(undefined, needing('oci://a.example/team', version), { env: { ...env, ...more }, program: helm });
    expect(namesIn(await from('1.0.0'))).toEqual(['db-1.0.0', 'web']);
    expect(namesIn(await from('^1'))).toEqual(['db-1.1.0-a', 'web']);
    expect((await from('3.0.0')).diagnostics[0].message).toContain('has no version "3.0.0"');
    expect((await from('1.0.0', { SSL_CERT_FILE: '', GIT_SSL_CAINFO: '' })).diagnostics[0].message).toContain(
      'certificate is not trusted',
    );
  });

  it('must match its digest', async () => {
    const honest = registry({ '1.0.0': packaged(helm) });
    const { env } = await outside(helm, (url, ...rest) => (url.host === 'b.example' ? 'other' : honest(url, ...rest)));
    const { diagnostics } = await judge(undefined, needing('oci://a.example/team'), { env });
    expect(diagnostics[0].message).toContain('does not match its digest');
  });
});

describeWithHelms('an archived subchart', (check) => {
  const own = [{ name: 'db/Chart.yaml' }, metadata('db')];
  const withArchive = (tar) => check(chart('web', { 'charts/db.tgz': gzipSync(tar) }));

  it('gives its files, with long names too, and none of its links', async () => {
    const tar = await tarOf([
      [{ name: 'db', type: 'directory' }],
      own,
      [{ name: `db/templates/${'ä'.repeat(90)}.yaml` }, template('long')],
      [{ name: 'db/templates/link.yaml', type: 'symlink', linkname: '../Chart.yaml' }],
    ]);
    expect(namesIn(await withArchive(tar))).toEqual(['long', 'web']);
  });

  it.each([
    ['leads out', () => tarOf([own, [{ name: 'db/../../a' }]])],
    ['not a whole tar', async () => (await tarOf([own, [{ name: 'db/a' }, 'a'.repeat(9000)]])).subarray(0, 3000)],
    ['not a whole tar', () => 'a'.repeat(2000)],
  ])('is refused where it says: %s', async (why, make) => {
    const outcome = await withArchive(await make());
    expect(briefly(outcome)).toEqual(['web/charts/db.tgz:1 error render/helm-error']);
    expect(outcome.diagnostics[0].message).toContain(why);
  });
});
