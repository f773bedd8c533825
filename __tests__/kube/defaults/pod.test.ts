import { describe, expect, it } from 'vitest';
import { defaultPodTemplate, podFrom } from '../../../src/kube/defaults/pod.ts';

function defaulted(spec, metadata = {}) {
  const template = { metadata, spec };
  defaultPodTemplate(template);
  return template;
}

describe('a template', () => {
  it('takes an empty string or a zero for unset only where the server does', () => {
    const probe = { periodSeconds: 0, httpGet: { port: 80 } };
    const { spec } = defaulted({
      dnsPolicy: '',
      terminationGracePeriodSeconds: 0,
      containers: [{ image: 'web', livenessProbe: probe }],
      volumes: [{ name: 'a' }, { name: 'b', secret: { defaultMode: 0 } }],
    });
    expect(spec).toMatchObject({
      dnsPolicy: 'ClusterFirst',
      terminationGracePeriodSeconds: 0,
      containers: [{ imagePullPolicy: 'Always', livenessProbe: { periodSeconds: 10, httpGet: { path: '/' } } }],
    });
    expect(spec.volumes).toEqual([
      { name: 'a', emptyDir: {} },
      { name: 'b', secret: { defaultMode: 0 } },
    ]);
  });

  it('prefers serviceAccountName to its old alias', () => {
    expect(defaulted({ serviceAccount: 'old' }).spec.serviceAccountName).toBe('old');
    expect(defaulted({ serviceAccount: 'old', serviceAccountName: 'new' }).spec.serviceAccount).toBe('new');
  });
});

describe('the Pod from a template', () => {
  it('gets requests and host ports, and the template does not', () => {
    const written = { ports: [{ containerPort: 80 }], resources: { limits: { cpu: '2' } } };
    const template = defaulted({ hostNetwork: true, containers: [written] });
    expect(podFrom(template, 34).spec?.containers).toMatchObject([
      { ports: [{ hostPort: 80 }], resources: { requests: { cpu: '2' } } },
    ]);
    expect(written.ports).toEqual([{ containerPort: 80, protocol: 'TCP' }]);
    expect(written.resources).toEqual({ limits: { cpu: '2' } });
  });

  it('requests what its containers do, or else its own limits', () => {
    const containers = [{ resources: { requests: { cpu: '250m' } } }, { resources: { limits: { cpu: '500m' } } }];
    const template = defaulted({ resources: { limits: { cpu: '2', memory: '1Gi' } }, containers });
    expect(podFrom(template, 34).spec?.resources?.requests).toEqual({ cpu: '750m', memory: '1Gi' });
  });

  it('merges matchLabelKeys into a spread constraint from 1.34', () => {
    const constraint = { labelSelector: {}, matchLabelKeys: ['app', 'constructor'] };
    const template = defaulted({ topologySpreadConstraints: [constraint] }, { labels: { app: 'web' } });
    const selectorIn = (minor) => podFrom(template, minor).spec?.topologySpreadConstraints?.[0]?.labelSelector;
    expect(selectorIn(33)).toEqual({});
    expect(selectorIn(34)).toEqual({ matchExpressions: [{ key: 'app', operator: 'In', values: ['web'] }] });
  });
});
