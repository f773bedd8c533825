import { expect, it } from 'vitest';
import { gate } from '../../support/gate.ts';

// Not a file among the cases, since a CRD there would judge every Revision in this repository.
const REVISIONS = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: revisions.serving.knative.dev
spec:
  group: serving.knative.dev
  names: { kind: Revision, plural: revisions }
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                timeoutSeconds: { type: integer }
                containers:
                  type: array
                  items:
                    type: object
                    required: [name, image]
                    properties:
                      name: { type: string }
                      image: { type: string }
                      resources:
                        type: object
                        properties:
                          limits: { type: object, additionalProperties: { x-kubernetes-int-or-string: true } }
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: web-1
spec:
  containers:
    - image: example.com/web:1
      resources: { limits: { cpu: 0.5 } }
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: web-2
spec:
  containers:
    - name: web
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: web-3
spec:
  timeoutSeconds: 0.5
  containers:
    - image: example.com/web:1
`;

it('holds an object to its CRD only as the webhook leaves it', async () => {
  const { outcome } = await gate({ 'revisions.yaml': REVISIONS });
  expect(outcome.diagnostics.map(({ location, rule }) => `${location.line} ${rule}`)).toEqual([
    '49 knative/invalid-revision',
    '56 schema/wrong-type',
  ]);
});
