import { describe, expect, it } from 'vitest';
import { agreementOf, clusterAgrees, tally } from '../../scripts/conformance/cluster/agreement.ts';
import { Choices, FAULTS } from '../../scripts/conformance/cluster/choices.ts';
import { drawProjects, filesOf, isChosenProject } from '../../scripts/conformance/cluster/projects.ts';
import { podAmount } from '../../scripts/conformance/cluster/sketch.ts';
import { TENANT } from '../../scripts/conformance/trials.ts';

const ERROR = { severity: 'error', rule: 'builtin/invalid-pod' };
const WARNING = { severity: 'warning', rule: 'refs/missing-object' };
const UNCHECKED = { severity: 'warning', rule: 'gate/unchecked-change' };
const NO_ROOM = { severity: 'warning', rule: 'admission/no-room-to-update' };
const REFUSED = [{ by: 'controller', message: 'exceeded quota' }];

const failing = (...diagnostics) => ({ failures: REFUSED, diagnostics });
const sound = (...diagnostics) => ({ failures: [], diagnostics });

describe('agreement with a control plane', () => {
  it.each([
    ['an error', [WARNING, ERROR], 'error', 'false error'],
    ['a warning', [WARNING], 'warning', 'needless warning'],
    ['a warning that something went unchecked', [UNCHECKED], 'missed', 'needless warning'],
    ['a warning about a later update', [NO_ROOM], 'missed', 'needless warning'],
    ['silence', [], 'missed', 'clean'],
  ])('holds %s against a project that fails, and one that deploys', (_, diagnostics, ifItFails, ifItDeploys) => {
    expect(agreementOf(failing(...diagnostics))).toBe(ifItFails);
    expect(agreementOf(sound(...diagnostics))).toBe(ifItDeploys);
  });

  it('counts each project once', () => {
    const scripted = { ...failing(WARNING), scriptFailure: 'forbidden' };
    expect(tally([failing(ERROR), scripted, failing(), sound(ERROR), sound(WARNING), sound(), sound()])).toEqual({
      projects: 7,
      failing: 3,
      errors: 1,
      warnings: 1,
      sound: 4,
      falseErrors: 1,
      needlessWarnings: 1,
      failedScripts: 1,
    });
  });

  it.each([
    ['one miss in a hundred', [failing()], true],
    ['two misses', [failing(), failing()], false],
    ['a needless warning', [sound(WARNING)], true],
    ['a false error', [sound(ERROR)], false],
    ['a script that fails after a warning', [{ ...failing(WARNING), scriptFailure: 'forbidden' }], false],
  ])('judges a round with %s', (_, more, passes) => {
    expect(clusterAgrees([...Array(99).fill(failing(WARNING)), ...more])).toBe(passes);
  });

  it('fails a round that judged nothing', () => {
    expect(clusterAgrees([])).toBe(false);
  });
});

describe('drawn projects', () => {
  const projects = drawProjects({ seed: 5, count: 400 });
  const objectsOf = ({ targets, outside }) => [...outside, ...Object.values(targets).flat()];

  it('are the same for the same seed, whatever the count, so that one can be tried again', () => {
    expect(drawProjects({ seed: 5, count: 20 })).toEqual(projects.slice(0, 20));
    expect(drawProjects({ seed: 6, count: 20 })).not.toEqual(projects.slice(0, 20));
  });

  it('get every fault, and about half get none', () => {
    expect(new Set(projects.map(({ fault }) => fault))).toEqual(new Set([...FAULTS, 'none']));
    expect(projects.filter(({ fault }) => fault === 'none').length / projects.length).toBeCloseTo(0.45, 1);
  });

  it('keep every object in their own namespace, or under a name of their own', () => {
    const owners = projects.flatMap(objectsOf).map(({ metadata }) => metadata.namespace ?? metadata.name.split('-')[0]);
    expect(new Set(owners)).toEqual(new Set([TENANT]));
  });

  it('bind a policy to their own namespace alone', () => {
    const bindings = projects.flatMap(objectsOf).filter(({ kind }) => kind === 'ValidatingAdmissionPolicyBinding');
    const selectors = bindings.map(({ spec }) => spec.matchResources.namespaceSelector.matchLabels);
    expect(new Set(selectors.map((labels) => labels['kubernetes.io/metadata.name']))).toEqual(new Set([TENANT]));
  });

  it('say so if they have a default class, which would reach other projects', () => {
    const isDefault = ({ globalDefault, metadata }) => globalDefault || /is-default/.test(JSON.stringify(metadata));
    const defaults = projects.map((project) => objectsOf(project).find(isDefault)?.kind);
    expect(projects.map(({ defaultClass }) => defaultClass)).toEqual(defaults);
    expect(new Set(defaults)).toEqual(new Set([undefined, 'PriorityClass', 'StorageClass']));
  });

  it('have a file for each object that is not outside, and a config file for several targets', () => {
    const service = { kind: 'Service' };
    expect(filesOf({ targets: { app: [service] }, outside: [service] })).toEqual({
      'app/0-Service.yaml': 'kind: Service\n',
    });
    const config = filesOf({ targets: { platform: [service], app: [service] } })['.manifest-gate.yaml'];
    expect(config.match(/cluster: live/g)).toHaveLength(2);
  });

  it('are chosen by number or by fault', () => {
    const project = { number: 12, fault: 'quota: Pods' };
    const chosen = ['#12 ', '#1 ', 'quota', 'limit'].map((only) => isChosenProject(project, only));
    expect(chosen).toEqual([true, false, true, false]);
  });
});

describe('bounds', () => {
  it('are one step too tight in one place at most', () => {
    const choices = Array.from({ length: 50 }, (_, seed) => new Choices(seed)).find(({ fault }) => fault !== 'none');
    const ceilings = Array.from({ length: 20 }, () => choices.ceiling(100, 1, choices.fault));
    expect(ceilings.filter((ceiling) => ceiling < 100)).toEqual([99]);
  });

  it.each([
    ['an init container after a sidecar', ['sidecar', 'init', 'app'], 600],
    ['an init container before a sidecar', ['init', 'sidecar', 'app'], 500],
    ['a sidecar and two containers', ['sidecar', 'app', 'app'], 500],
  ])('are cut to the peak of a Pod with %s', (_, roles, peak) => {
    const cpu = { sidecar: 100, init: 500, app: 200 };
    const containers = roles.map((role) => ({ role, requests: { cpu: cpu[role] } }));
    expect(podAmount({ containers }, 'requests', 'cpu')).toBe(peak);
  });
});
