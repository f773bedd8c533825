import { expect, it } from 'vitest';
import { judgeChange, ofUpdates } from '../support/change.ts';

const deployment = (strategy) => ({
  'web.yaml': `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  ${strategy}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: "web:1"}]}
`,
});

it.each([
  ['kubectl-server-side', ['error update/server-side-leftover']],
  ['kubectl', []],
])('knows whether a null clears the default rollingUpdate under %s', async (deployer, expected) => {
  const recreated = deployment('strategy: {type: Recreate, rollingUpdate: null}');
  const outcome = await judgeChange(deployment(''), recreated, { deployer });
  expect(ofUpdates(outcome).map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(expected);
});
