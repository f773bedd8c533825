import { expect, it } from 'vitest';
import { resourceOf } from '../../scripts/conformance/files.ts';
import { isFreshHook } from '../../src/kube/hooks.ts';

const job = (annotations) => resourceOf({ apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'a', annotations } });
const hook = (events, policy) => ({ 'helm.sh/hook': events, 'helm.sh/hook-delete-policy': policy });

it.each([
  ['a hook that deleted itself becomes an object', hook('post-install', 'hook-succeeded'), {}, true],
  ['a hook that stayed becomes an object', hook('post-install', 'hook-failed'), {}, false],
  ['a test becomes an object', hook('test', ''), {}, true],
  ['a hook that may never have run becomes an object', hook('post-upgrade', ''), {}, true],
  ['a policy without a hook deleted nothing', { 'helm.sh/hook-delete-policy': 'hook-succeeded' }, {}, false],
  ['an object becomes a later hook', {}, hook('post-upgrade', 'hook-failed'), true],
  ['an object becomes an earlier hook', {}, hook('pre-upgrade,post-upgrade', 'hook-failed'), false],
  ['a kept object becomes a hook', { 'helm.sh/resource-policy': 'keep' }, hook('post-upgrade', 'hook-failed'), false],
])('tells whether Helm creates the object anew where %s', (_, before, after, expected) => {
  expect(isFreshHook(job(before), job(after), false)).toBe(expected);
});
