import { describe, expect, it } from 'vitest';
import { gate } from '../../../support/gate.ts';

async function findingsOn(object) {
  const { outcome } = await gate({ 'object.yaml': JSON.stringify(object) });
  return outcome.diagnostics;
}

const rulesOn = async (object) => (await findingsOn(object)).map(({ rule }) => rule);
const configMap = (text, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'b', ...metadata },
  data: { a: text },
});
const revision = (bytes) => ({
  apiVersion: 'apps/v1',
  kind: 'ControllerRevision',
  metadata: { name: 'b' },
  revision: 1,
  data: { a: 'x'.repeat(bytes) },
});

// The longest value with which kubectl 1.34 applies this ConfigMap to the default namespace.
const LONGEST = 261_978;

describe('the limit of client-side apply', () => {
  it('is met to the byte', async () => {
    expect(await rulesOn(configMap('x'.repeat(LONGEST)))).toEqual([]);
    expect(await rulesOn(configMap('x'.repeat(LONGEST + 1)))).toEqual(['builtin/too-large-to-apply']);
  });

  it.each([
    ['<', 6],
    ['"', 2],
    ['é', 2],
  ])('counts %s as %i bytes', async (character, bytes) => {
    expect(await rulesOn(configMap(character.repeat(LONGEST / bytes)))).toEqual([]);
    expect(await rulesOn(configMap(character.repeat(LONGEST / bytes + 1)))).toEqual(['builtin/too-large-to-apply']);
  });

  it('counts annotations twice, and an earlier copy not at all', async () => {
    const annotated = (key) => configMap('', { annotations: { [key]: 'x'.repeat(140_000) } });
    expect(await rulesOn(annotated('note'))).toEqual(['builtin/too-large-to-apply']);
    expect(await rulesOn(annotated('kubectl.kubernetes.io/last-applied-configuration'))).toEqual([]);
  });

  it('advises server-side apply only where etcd would store the object', async () => {
    expect((await findingsOn(revision(1_000_000)))[0].help).toContain('--server-side');
    expect((await findingsOn(revision(2_000_000)))[0].help).toContain('etcd');
  });
});

describe('the limit of a request', () => {
  it('is an error only above 3 MiB, and then the only finding', async () => {
    const room = 3 * 1024 * 1024 - JSON.stringify(revision(0)).length;
    expect(await rulesOn(revision(room))).toEqual(['builtin/too-large-to-apply']);
    expect(await rulesOn(revision(room + 1))).toEqual(['builtin/object-too-large']);
  });
});
