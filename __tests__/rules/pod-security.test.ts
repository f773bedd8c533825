import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { judgeChange } from '../support/change.ts';
import { gate } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';

const CONTAINER = { name: 'web', image: 'example.com/web:1.4.0' };
const BARE = { containers: [CONTAINER] };
const HOST_PID = { ...BARE, hostPID: true };

function namespace(modes, name = 'shop') {
  const labels = Object.entries(modes).map(([mode, level]) => [`pod-security.kubernetes.io/${mode}`, level]);
  return { apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels: Object.fromEntries(labels) } };
}

function pod(spec, metadata = { namespace: 'shop' }) {
  return { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'web', ...metadata }, spec };
}

function secured(securityContext, rest = {}) {
  return { containers: [{ ...CONTAINER, securityContext }], ...rest };
}

function textOf(objects) {
  return objects.map((object) => stringify(object)).join('---\n');
}

function ofControls({ outcome }) {
  return outcome.diagnostics.filter(({ rule }) => rule.startsWith('pod-security/'));
}

/** Each finding as `severity defect`. */
async function found(objects, given = {}) {
  const findings = ofControls(await gate({ 'app.yaml': textOf(objects) }, given));
  return findings.map(({ severity, rule }) => `${severity} ${rule.split('/')[1]}`).sort();
}

describe('a misspelt field', () => {
  const settings = {
    allowPrivilegeEscalation: false,
    capabilities: { drop: ['ALL'] },
    runAsNonRoot: true,
    seccompProfile: { type: 'RuntimeDefault' },
  };
  const restricted = textOf([namespace({ enforce: 'restricted' }), pod(secured(settings))]);
  const misspelt = restricted.replace('runAsNonRoot', 'runAsNonroot');
  const rulesIn = (diagnostics) => diagnostics.map(({ rule }) => rule).sort();
  const judged = async (text, files = {}) => rulesIn((await gate({ 'app.yaml': text, ...files })).outcome.diagnostics);

  it.each(['securityContext', 'drop', 'type', ...Object.keys(settings)])('is one fault: %s', async (key) => {
    expect(await judged(restricted.replace(`${key}:`, `${key}e:`))).toEqual(['schema/unknown-field']);
  });

  it('hides no breach of another field', async () => {
    expect(await judged(misspelt.replace('Escalation: false', 'Escalation: true'))).toEqual([
      'pod-security/privilege-escalation',
      'schema/unknown-field',
    ]);
    expect(await judged(`${misspelt}  securityContext: {runAsNonRoot: false}\n`)).toEqual([
      'pod-security/run-as-non-root',
      'schema/unknown-field',
    ]);
  });

  it.each(['off', 'warning'])('hides nothing where its own rule is set to %s', async (level) => {
    const config = { '.manifest-gate.yaml': `rules: {schema/unknown-field: ${level}}` };
    expect(await judged(misspelt, config)).toContain('pod-security/run-as-non-root');
  });

  it('that is older hides no breach that the change brings', async () => {
    const before = { 'app.yaml': misspelt.replace('restricted', 'baseline') };
    const { diagnostics, older } = await judgeChange(before, { 'app.yaml': misspelt });
    expect([rulesIn(diagnostics), rulesIn(older)]).toEqual([
      ['pod-security/run-as-non-root'],
      ['schema/unknown-field'],
    ]);
  });
});

describe('the level', () => {
  it.each([
    [{}, []],
    [{ enforce: 'privileged' }, []],
    [{ enforce: 'baseline' }, ['error host-namespaces']],
    [{ warn: 'baseline' }, ['warning host-namespaces']],
    [{ audit: 'baseline' }, ['warning host-namespaces']],
    [{ audit: 'baseline', warn: 'baseline', enforce: 'baseline' }, ['error host-namespaces']],
    [{ enforce: 'strict' }, ['error invalid-label']],
  ])('comes from the labels %j', async (modes, expected) => {
    expect(await found([namespace(modes), pod(HOST_PID)])).toEqual(expected);
  });

  it('makes warnings of what only a stricter warn label forbids', async () => {
    expect(await found([namespace({ enforce: 'baseline', warn: 'restricted' }), pod(HOST_PID)])).toEqual([
      'error host-namespaces',
      'warning capabilities',
      'warning privilege-escalation',
      'warning run-as-non-root',
      'warning seccomp',
    ]);
  });

  it('does not reach into another namespace', async () => {
    expect(await found([namespace({ enforce: 'baseline' }), pod(HOST_PID, { namespace: 'ops' })])).toEqual([]);
  });

  it('is only likely for an object with no namespace', async () => {
    const objects = [namespace({ enforce: 'baseline' }), pod(HOST_PID, {})];
    expect(await found(objects)).toEqual(['warning host-namespaces']);
    expect(await found([...objects, namespace({}, 'ops')])).toEqual([]);
  });

  itWithTools('helm')("follows a chart's release namespace", async () => {
    const files = {
      '.manifest-gate.yaml': 'targets: [{name: web, chart: web, namespace: shop}]\n',
      'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'web/templates/all.yaml': textOf([namespace({ enforce: 'baseline' }), pod(HOST_PID, {})]),
    };
    expect(ofControls(await gate(files))).toMatchObject([{ severity: 'error' }]);
  });

  it('comes from the option, which no label lowers', async () => {
    const objects = [namespace({ enforce: 'privileged', warn: 'baseline' }), pod(HOST_PID)];
    expect(await found(objects, { 'pod-security': 'baseline' })).toEqual(['error host-namespaces']);
  });

  it("yields to the user's severity", async () => {
    const files = {
      '.manifest-gate.yaml': 'rules: {pod-security/*: error}\n',
      'app.yaml': textOf([namespace({ warn: 'baseline' }), pod(HOST_PID)]),
    };
    expect(ofControls(await gate(files))).toMatchObject([{ severity: 'error' }]);
  });
});

describe('the version', () => {
  const sysctl = { ...BARE, securityContext: { sysctls: [{ name: 'net.ipv4.tcp_rmem', value: '4096' }] } };

  it.each([
    ['v1.31', '1.34', ['error sysctls']],
    ['v1.32', '1.34', []],
    ['latest', '1.34', []],
    ['latest', '1.31', ['error sysctls']],
    ['v1.32', '1.31', ['error sysctls']],
  ])('is the older of the label %s and the release %s', async (version, release, expected) => {
    const objects = [namespace({ enforce: 'baseline', 'enforce-version': version }), pod(sysctl)];
    expect(await found(objects, { 'kubernetes-version': release })).toEqual(expected);
  });

  it.each([
    ['v1.7', ['run-as-non-root']],
    ['v1.18', ['privilege-escalation', 'run-as-non-root']],
    ['v1.21', ['privilege-escalation', 'run-as-non-root', 'seccomp']],
    ['v1.24', ['capabilities', 'privilege-escalation', 'run-as-non-root', 'seccomp']],
    ['v1.25', ['run-as-non-root']],
  ])('%s decides what a Windows Pod must set', async (version, defects) => {
    const objects = [
      namespace({ enforce: 'restricted', 'enforce-version': version }),
      pod({ ...BARE, os: { name: 'windows' } }),
    ];
    expect(await found(objects)).toEqual(defects.map((defect) => `error ${defect}`));
  });

  it.each([
    ['1.34', 'baseline', ['proc-mount']],
    ['1.34', 'restricted', ['proc-mount', 'run-as-non-root', 'run-as-user']],
    ['1.35', 'baseline', []],
    ['1.35', 'restricted', ['proc-mount']],
  ])('%s decides what a user namespace excuses at %s', async (release, level, defects) => {
    const settings = {
      runAsUser: 0,
      procMount: 'Unmasked',
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
      seccompProfile: { type: 'RuntimeDefault' },
    };
    const given = { 'pod-security': level, 'kubernetes-version': release };
    expect(await found([pod(secured(settings, { hostUsers: false }))], given)).toEqual(
      defects.map((defect) => `error ${defect}`),
    );
  });
});

describe('a finding', () => {
  it("is on the field of a CronJob's init container", async () => {
    const initContainers = [{ ...CONTAINER, name: 'setup', securityContext: { privileged: true } }];
    const template = { spec: { ...BARE, initContainers, restartPolicy: 'Never' } };
    const spec = { schedule: '@daily', jobTemplate: { spec: { template } } };
    const job = { apiVersion: 'batch/v1', kind: 'CronJob', metadata: { name: 'web' }, spec };
    expect(ofControls(await gate({ 'app.yaml': textOf([job]) }, { 'pod-security': 'baseline' }))).toMatchObject([
      { path: 'spec.jobTemplate.spec.template.spec.initContainers[0].securityContext.privileged' },
    ]);
  });

  it('is on an AppArmor annotation, and not on the field that the server copies it to', async () => {
    const annotations = { 'container.apparmor.security.beta.kubernetes.io/web': 'unconfined' };
    expect(await found([pod(BARE, { annotations })], { 'pod-security': 'baseline' })).toEqual(['error apparmor']);
  });

  it('does not rest on a placeholder', async () => {
    const settings = {
      runAsNonRoot: '{{NON_ROOT}}',
      allowPrivilegeEscalation: '{{ESCALATE}}',
      capabilities: { drop: ['{{DROP}}'] },
      seccompProfile: { type: '{{SECCOMP}}' },
    };
    expect(await found([pod(secured(settings))], { 'pod-security': 'restricted' })).toEqual([]);
  });
});
