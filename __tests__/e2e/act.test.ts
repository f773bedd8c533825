import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runUnderAct } from '../support/act.ts';
import { describeWithTools } from '../support/tools.ts';
import { repositoryRoot, workspace } from '../support/workspace.ts';

const WORKFLOW = join(repositoryRoot, 'examples/workflows/pull-request.yml');
const NAMESPACE = 'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n';
const SERVICE = `apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
spec:
  ports:
    - port: 80
      targetPort: 8080
`;

describeWithTools('the example workflow under act, on Node 24', ['act', 'node24'], (tools) => {
  it('fails a faulty project, with an annotation on the faulty line', () => {
    const project = workspace({ 'k8s/a.yaml': SERVICE.replace('targetPort', 'tragetPort'), 'k8s/b.yaml': NAMESPACE });
    const run = runUnderAct(tools, project, WORKFLOW);
    expect(run.annotations, run.output).toEqual([
      { severity: 'error', file: 'k8s/a.yaml', line: 9, message: expect.stringContaining('tragetPort') },
    ]);
    expect(run.exitCode).toBe(1);
    expect(run.outputs).toMatchObject({ result: 'fail', errors: '1' });
    expect(run.summary).toContain('/k8s/a.yaml#L9');
    expect(run.artifacts).toEqual([]);
  });

  it('passes a clean project, and uploads its bundle', () => {
    const run = runUnderAct(tools, workspace({ 'k8s/a.yaml': SERVICE, 'k8s/b.yaml': NAMESPACE }), WORKFLOW);
    expect(run.exitCode, run.output).toBe(0);
    expect(run.annotations).toEqual([]);
    expect(run.outputs).toMatchObject({ result: 'pass', objects: '2', 'artifact-id': '1' });
    const [{ files }] = run.artifacts;
    const bundle = files[JSON.parse(files['index.json']).targets[0].bundle];
    expect(bundle).toContain(NAMESPACE);
    expect(bundle.indexOf(SERVICE)).toBeGreaterThan(bundle.indexOf(NAMESPACE));
  });
});
