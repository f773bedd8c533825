import { expect, it } from 'vitest';
import { judgeChange } from '../support/change.ts';
import { briefly, configMap } from '../support/gate.ts';

const POLICY = `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: fixed}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [UPDATE], resources: [configmaps]}]
  validations:
    - expression: object.data.url == oldObject.data.url
      messageExpression: "'the url changes to ' + object.data.url"
`;

const withUrl = (url) => ({
  '.manifest-gate.yaml': 'policies: [policy.yaml]\npaths: [app.yaml, secret.yaml]\nvariables: {TOKEN: hunter2}\n',
  'policy.yaml': POLICY,
  'app.yaml': configMap('app', `data:\n  url: ${url}\n`),
  'secret.yaml': `apiVersion: v1\nkind: Secret\nmetadata: {name: app}\nstringData:\n  token: \${TOKEN}\n`,
});

it("hides a variable that goes into a Secret from a policy's message about an update", async () => {
  const outcome = await judgeChange(withUrl('db'), withUrl(`db/\${TOKEN}`));
  expect(briefly(outcome)).toEqual(['app.yaml:6 error policy/fixed']);
  expect(JSON.stringify(outcome.diagnostics)).not.toContain('hunter2');
});
