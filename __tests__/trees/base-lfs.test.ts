import { expect, it } from 'vitest';
import { sha256 } from '../../src/trees/paths.ts';
import { briefly, gateIn } from '../support/gate.ts';
import { commitAll, workspace, writeFiles } from '../support/workspace.ts';

const claim = (size) => `apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: ${size}}}}
`;

it.each([
  ['is judged as an update of what LFS stores', claim('10Gi'), ['claim.yaml:4 error update/shrunk-claim']],
  ['is not compared with a stored object that is damaged', claim('90Gi'), []],
])('a changed LFS file %s', async (_, stored, expected) => {
  const before = claim('10Gi');
  const hash = sha256(before);
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${hash}\nsize ${before.length}\n`;
  const directory = workspace({ 'claim.yaml': pointer });
  commitAll(directory);
  const object = `.git/lfs/objects/${hash.slice(0, 2)}/${hash.slice(2, 4)}/${hash}`;
  writeFiles(directory, { [object]: stored, 'claim.yaml': claim('1Gi') });
  const { outcome } = await gateIn(directory, { base: 'HEAD', offline: true });
  expect(briefly(outcome).filter((line) => line.includes('update/'))).toEqual(expected);
});
