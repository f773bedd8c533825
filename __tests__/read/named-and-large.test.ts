import { describe, expect, it } from 'vitest';
import { streamsManifest } from '../../src/read/oversized.ts';
import { configMap, filesOf, findingsOf, load, loadIn } from '../support/loading.ts';
import { workspace } from '../support/workspace.ts';

const CHART = { 'c/Chart.yaml': 'apiVersion: v2\nname: c\nversion: 1.0.0\n', 'c/templates/a.yaml': configMap('a') };

describe('a file that the user names', () => {
  it.each([
    ['values.yaml', 'apiVersion: v1\nkind: ConfigMap\ndata: {}\n'],
    ['notes.txt', configMap('b')],
    ['node_modules/x/b.yaml', configMap('b')],
    ['c/files/b.yaml', configMap('b')],
    ['c/examples/values-b.yaml', configMap('b')],
  ])('is read as %s, where a search skips it', async (file, text) => {
    const root = workspace({ ...CHART, [file]: text });
    const plainFiles = ({ targets }) => filesOf({ targets: targets.filter(({ type }) => type === 'plain') });
    expect(plainFiles(await loadIn(root))).toEqual([]);
    expect(plainFiles(await loadIn(root, { paths: [file] }))).toEqual([file]);
  });

  it.each([
    ['values.yaml', 'apiVersion: apps/v1\nkind: Deployment\nreplicas: 2\n'],
    ['e2e/a/00-assert.yaml', 'apiVersion: kuttl.dev/v1beta1\nkind: TestAssert\ntimeout: 5\n'],
    ['c/files/b.yaml', configMap('b-{{ .Release.Name }}')],
    ['README.md', '# Title: {a\n'],
  ])('is still skipped where %s is no manifest', async (file, text) => {
    const project = await load({ ...CHART, 'a.yaml': configMap('a'), [file]: text }, { paths: ['a.yaml', file] });
    expect(findingsOf(project)).toEqual([]);
    expect(project.targets.find(({ type }) => type === 'plain').files).toEqual(['a.yaml']);
  });
});

describe('a file over 64 MiB', () => {
  it('is skipped if it is data, unless it is named', async () => {
    const root = workspace({ 'a.yaml': configMap('a'), 'b.json': `{"rows": "${'x'.repeat(64 * 2 ** 20)}"}` });
    expect(await loadIn(root)).toMatchObject({ findings: [], skipped: [{ file: 'b.json' }] });
    expect(findingsOf(await loadIn(root, { paths: ['b.json'] }))).toEqual(['b.json gate/file-too-large']);
  });

  const bulk = 'x'.repeat(1000);
  const object = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } };

  it.each([
    [true, JSON.stringify({ data: { a: `"}${bulk}\\` }, ...object }, null, 2)],
    [true, `{"a": 1}\n${JSON.stringify(object)}`],
    [true, `apiVersion: v1\nitems:\n- a: ${bulk}\nkind: List\n`],
    [true, `a: 1\n---\ndata:\n  a: ${bulk}\n${configMap('a')}---\nb: 1\n`],
    [false, JSON.stringify({ kind: 'report', results: [object], last: object })],
    [false, JSON.stringify([{ a: bulk }])],
    [false, 'results:\n- apiVersion: v1\n  kind: Pod\n  metadata: {}\n'],
    [false, 'kind: Pod\n---\napiVersion: v1\n'],
  ])('is told by its top level, however it is cut (%#)', (isManifest, text) => {
    for (const size of [7, 100, 5000]) {
      expect(streamsManifest(text.match(new RegExp(`.{1,${size}}`, 'gs')))).toBe(isManifest);
    }
  });
});
