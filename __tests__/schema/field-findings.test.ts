import { describe, expect, it } from 'vitest';
import { formatPath } from '../../src/model/path.ts';
import { decodeAs } from '../support/decoding.ts';

const container = (fields) => `spec: {containers: [{name: a}, {${fields}}]}`;

describe('what an unknown field was meant to be', () => {
  it.each([
    ['v1 Pod', container('imgae: a'), 'spec.containers[1].image', 'Did you mean "image"?'],
    ['v1 Pod', 'spec: {hostPid: true}', 'spec.hostPID', 'letter case'],
    ['v1 Pod', container('resources: null, limits: {}'), 'spec.containers[1].resources.limits', 'Indent it so'],
    ['v1 Pod', container('runAsUser: 1'), 'spec.containers[1].securityContext.runAsUser', 'Indent it so'],
    ['v1 Pod', container('volumes: []'), 'spec.volumes', 'Indent it less: it belongs directly under spec.'],
    ['v1 Pod', container('ports: null, containerPort: 80'), 'spec.containers[1].ports[0].containerPort', '"- "'],
    ['v1 Pod', 'spec: {containers: [{}, {}], env: []}', 'spec.containers[1].env', 'Indent it so'],
    ['v1 Pod', 'metadata: {labels: null, app: web}', 'metadata.labels.app', 'under metadata.labels.'],
    ['v1 Pod', '{metadata: {}, spec: {labels: {}}}', 'metadata.labels', 'Move it under metadata.'],
    ['v1 Service', 'spec: {port: 80, ports: [{name: a}]}', 'spec.ports[0].port', 'Indent it so'],
    ['apps/v1 Deployment', 'spec: {containers: []}', 'spec.template.spec.containers', 'under spec.template.spec.'],
    ['apps/v1 Deployment', 'spec: {template: {spec: {replicas: 1}}}', 'spec.replicas', 'Indent it less'],
    ['apps/v1 Deployment', 'spec: {selector: {app: web}}', 'spec.selector.matchLabels.app', 'matchLabels'],
    ['example.com/v1 Widget', 'metadata: {spec: {}}', 'spec', 'at the top level'],
  ])('%s %s', (type, body, intended, help) => {
    const { findings } = decodeAs(type, body);
    expect(findings).toMatchObject([{ rule: 'schema/unknown-field', at: { isKey: true } }]);
    expect(formatPath(findings[0].intended)).toBe(intended);
    expect(findings[0].help).toContain(help);
  });

  it('is not guessed where two places could take it', () => {
    const [finding] = decodeAs('v1 Pod', container('periodSeconds: 5')).findings;
    expect([finding.help, finding.intended]).toEqual(['Remove it.', undefined]);
  });

  it('does not silence findings about a field that is written too', () => {
    expect(decodeAs('v1 Pod', container('image: a, imgae: b')).findings[0].intended).toBeUndefined();
  });

  it('gives way to the list of fields where that is short', () => {
    const [finding] = decodeAs('v1 Pod', container('resources: {cpu: 1}')).findings;
    expect(finding.help).toBe('Remove it: only claims, limits and requests can go here.');
  });
});

describe('a field of another release', () => {
  const messages = (minor, type, body) => decodeAs(type, body, minor).findings.map(({ message }) => message);

  it('names the release that added it', () => {
    const body = 'spec: {securityContext: {appArmorProfile: {type: Unconfined}}}';
    expect(messages(29, 'v1 Pod', body)).toEqual([expect.stringContaining('added in 1.30')]);
    expect(messages(30, 'v1 Pod', body)).toEqual([]);
  });

  it('names the release that removed it', () => {
    const body = 'spec: {resourceClaims: [{source: {}}]}';
    expect(messages(30, 'v1 Pod', body)).toEqual([expect.stringContaining('feature gate')]);
    expect(messages(34, 'v1 Pod', body)).toEqual([expect.stringContaining('removed in 1.31')]);
  });

  it('is never suggested', () => {
    expect(decodeAs('v1 Service', 'spec: {traficDistribution: a}', 29).findings[0].help).toBe('Remove it.');
  });
});
