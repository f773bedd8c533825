import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fetchFinding } from '../../src/fetch/source.ts';
import { chartAt, fetching } from '../fetch/fetching.ts';
import { CHART_LAYER, chartArchive, digestOf, fileServer, tarball } from '../support/source-servers.ts';
import { edits, planted, plantings, rounds, spliced, splices, withEdits } from './damage.ts';

const ARCHIVE = await chartArchive({ name: 'db', version: '1.0.0', files: { [`${'long/'.repeat(30)}ä.yaml`]: 'a' } });
const INDEX = `apiVersion: v1
entries:
  db:
  - digest: ${digestOf(ARCHIVE).slice(7)}
    name: db
    urls:
    - db.tgz
    version: 1.0.0
  - urls: [db.tgz]
    version: 2.0.0+a
  web:
  - version: 1.0.0
`;
const manifestOf = (layer) =>
  JSON.stringify({ schemaVersion: 2, layers: [{ mediaType: CHART_LAYER, digest: digestOf(layer), size: 1 }] });

/** A repository and a registry in one. The index has no digest for 2.0.0. */
const serving = (archive) => ({
  'index.yaml': INDEX,
  'db.tgz': archive,
  'v2/db/tags/list': JSON.stringify({ name: 'db', tags: ['2.0.0', 'v1', '3.0.0_a'] }),
  'v2/db/manifests/1.0.0': JSON.stringify({
    manifests: [{ digest: digestOf(manifestOf(archive)), platform: { architecture: 'amd64' } }],
  }),
  'v2/db/manifests/2.0.0': manifestOf(archive),
  [`v2/db/manifests/${digestOf(manifestOf(archive))}`]: manifestOf(archive),
  [`v2/db/blobs/${digestOf(archive)}`]: archive,
});

const inRepository = ({ url }, version) => chartAt(url, version);
const inRegistry = ({ url }, tag) => ({ type: 'artifact', url: `${url}/db`, tag });

/** Each source is mounted and can be read, or fails with a finding. Both must occur. */
async function survives(damaged, sourceAt, versions, count) {
  const server = await fileServer({});
  const seen = new Set();
  const property = fc.asyncProperty(damaged, async (files) => {
    Object.assign(server.files, serving(ARCHIVE), files);
    // A damaged address may name another host, whose requests this server then gets as a proxy.
    const { open, tree } = fetching({
      env: { HTTP_PROXY: server.url },
      named: [server.url],
      fetchRules: { attempts: 1 },
    });
    for (const version of versions) {
      const opened = await open(sourceAt(server, version));
      if (opened.path) expect(tree.typeOf(opened.path)).toBe('directory');
      else expect(fetchFinding('it', opened, { file: 'a' }).message).not.toContain('[object');
      seen.add('path' in opened);
    }
  });
  await fc.assert(property, rounds(count));
  expect(seen.size).toBe(2);
}

function anyDamageTo(...names) {
  return fc.noBias(fc.constantFrom(...names)).chain((name) => {
    const text = serving(ARCHIVE)[name];
    const asJson = text.startsWith('{');
    const ways = [
      splices.map((changes) => spliced(text, changes)),
      edits.map(({ lists }) => withEdits(text, { lists, asJson })),
      plantings.map((planting) => planted(text, planting)),
    ];
    return fc.oneof(...ways).map((damaged) => ({ [name]: damaged }));
  });
}

const TAR = gunzipSync(ARCHIVE);
/** The offsets of a header's name, size, type, link, format and prefix. */
const FIELDS = [0, 3, 124, 134, 156, 157, 257, 345];

/** Overwrites a field of a block, and mends the checksum so that the reader goes on. */
const withHeader = fc
  .tuple(
    fc.nat(TAR.length / 512 - 1),
    fc.constantFrom(...FIELDS),
    fc.constantFrom(...'0 1 2 5 7 x g L K S \0 / ../ \\ \x80\xff \xff\xff -1 77777777777'.split(' ')),
  )
  .map(([block, offset, text]) => {
    const tar = Buffer.from(TAR);
    const header = tar.subarray(block * 512, (block + 1) * 512);
    header.write(text, offset, 'latin1');
    const sum = header.fill(' ', 148, 156).reduce((total, byte) => total + byte, 0);
    header.write(`${sum.toString(8).padStart(6, '0')}\0`, 148);
    return gzipSync(tar);
  });

const archives = fc.noBias(
  fc.oneof(
    splices.map((changes) => spliced(ARCHIVE, changes)),
    splices.map((changes) => gzipSync(spliced(TAR, changes))),
    splices.map((changes) => spliced(TAR, changes)),
    { arbitrary: withHeader, weight: 3 },
  ),
);

describe('a mount or a finding, and no exception, comes of', () => {
  it("any chart's archive", () => survives(archives.map(serving), inRepository, ['2.0.0'], 60));

  it('any layer', () => survives(archives.map(serving), inRegistry, ['2.0.0'], 40));

  it('any index', () => survives(anyDamageTo('index.yaml'), inRepository, ['1.0.0', '3.0.0'], 40));

  it('any manifest or list of tags', () => {
    const damaged = anyDamageTo('v2/db/manifests/1.0.0', 'v2/db/manifests/2.0.0', 'v2/db/tags/list');
    return survives(damaged, inRegistry, ['1.0.0', '2.0.0', '4.0.0'], 30);
  });

  it('any names in an archive', async () => {
    const step = fc.constantFrom('db', 'a', 'A', '..', '.', '', 'C:', '\\', '__proto__', '.git', 'é', 'a'.repeat(300));
    const names = fc.array(fc.array(step, { minLength: 1, maxLength: 4 }), { maxLength: 3 });
    const packed = await Promise.all(
      fc
        .sample(names, rounds(30))
        .map((all) => tarball(Object.fromEntries(all.map((steps) => [steps.join('/'), 'a'])))),
    );
    await survives(fc.constantFrom(...packed).map(serving), inRegistry, ['2.0.0'], 30);
  });
});
