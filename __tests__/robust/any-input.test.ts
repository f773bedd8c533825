import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringifyJson } from '../../src/model/json.ts';
import { gate } from '../support/gate.ts';
import { caseNames, readCase, rulesWithCases } from '../support/rule-cases.ts';
import { describeWithTools, renderersFor } from '../support/tools.ts';
import { repositoryRoot, workspace } from '../support/workspace.ts';
import { AWKWARD, edits, planted, plantings, spliced, splices, withEdits } from './damage.ts';
import {
  APPLICATION_SETS,
  CHART,
  EFFECTS,
  GITOPS,
  KUSTOMIZATION,
  KYVERNO,
  LISTED_TARGETS,
  PLAIN,
  SCHEMAS,
} from './project.ts';
import { exercise, manyDamaged, oneDamaged, survives } from './survive.ts';

const textsIn = (folder) =>
  readdirSync(join(repositoryRoot, folder)).map((name) => readFileSync(join(repositoryRoot, folder, name), 'utf8'));
const seeds = textsIn('__tests__/conformance');
const casesOf = (family) =>
  rulesWithCases()
    .filter((rule) => family.test(rule))
    .flatMap((rule) => caseNames(rule).map((name) => ({ rule, ...readCase(rule, name) })))
    .filter(({ rule, files }) => !/^(?:yaml|render)\//.test(rule) && renderersFor(files).length === 0)
    .map(({ files }) =>
      files
        .filter(({ file }) => !/^(?:base|before)\//.test(file))
        .map(({ text }) => text)
        .join('\n---\n'),
    );

const cases = casesOf(/./);
const operators = casesOf(/^(?:admission|argo-cd|cert-manager|external-secrets|gateway|ingress|kyverno|prometheus)\//);

describe('findings or a usage error, and no other exception, come of', () => {
  it('any value in any field of the built-in kinds', () => survives(manyDamaged(seeds, edits, withEdits, 6), 8));

  it("any value in any field of the rules' cases", () => survives(manyDamaged(cases, edits, withEdits, 25), 12));

  it('any value in any field of a policy', () => {
    const policies = textsIn('examples/policies').map((text) => `${text}\n---\n${PLAIN['plain/web.yaml']}`);
    return survives(manyDamaged(policies, edits, withEdits, 6), 6);
  });

  it("any value in any field of the operators' objects", () =>
    survives(manyDamaged(operators, edits, withEdits, 25), 4));

  it('any value in any field of a Kyverno policy', () => survives(manyDamaged([KYVERNO], edits, withEdits, 10), 3));

  it('any change whose effects the diff tells', () =>
    survives(manyDamaged([EFFECTS], edits, withEdits, 10), 4, ['change', 'revert']));

  it('any ApplicationSet', () => survives(oneDamaged(APPLICATION_SETS, ['sets.yaml', 'apps/web/app.json']), 8));

  it('any bytes in a manifest', () => survives(manyDamaged(cases, splices, spliced, 25), 8));

  it("an awkward value in the rules' cases", () => survives(manyDamaged(cases, plantings, planted, 25), 6));

  it('any source of a schema', () => survives(oneDamaged(SCHEMAS), 30));

  it('any config file', () => survives(oneDamaged(PLAIN, ['.manifest-gate.yaml']), 40));
});

describeWithTools(
  'rendering gives findings or a usage error, and no other exception, for',
  ['helm', 'kustomize'],
  () => {
    const all = { ...PLAIN, ...CHART, ...KUSTOMIZATION };

    it('any chart', () => survives(oneDamaged(CHART), 8));

    it('any kustomization', () => survives(oneDamaged(KUSTOMIZATION), 10));

    it.each([
      ['a NUL', 'a\0'],
      ['more than a command line takes', 'a'.repeat(200_000)],
    ])('an argument of Helm with %s', async (_, value) => {
      const config = JSON.stringify({ targets: [{ name: 'web', chart: 'chart', 'api-versions': [value] }] });
      const { outcome } = await gate({ ...CHART, '.manifest-gate.yaml': config });
      expect(outcome.diagnostics).toMatchObject([{ message: expect.stringContaining('could not be started') }]);
    });

    it('a call with more arguments than the stack holds', async () => {
      const template = `${CHART['chart/templates/map.yaml']}# {{ len (list ${'1 '.repeat(200_000)}) }}\n`;
      expect(await exercise(workspace({ ...CHART, 'chart/templates/map.yaml': template }), {})).toBe(2);
    });

    const [MAP, , INTEGER] = AWKWARD;
    const SERVICE =
      '---\napiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec: {selector: {a: b}, ports: [{port: 80}]}\n';

    it.each([
      ['a choice in the config file', PLAIN, '.manifest-gate.yaml', 'order: safe', MAP],
      ['a label', { 'a.yaml': PLAIN['plain/web.yaml'] + SERVICE }, 'a.yaml', ' labels: {app: web', MAP],
      ["a schema's alternative", SCHEMAS, 'gizmo.json', '"anyOf":[{"type":"integer"', MAP],
      ["a CRD's bound", SCHEMAS, 'crd.yaml', '"maximum":9', INTEGER],
      ["a kustomization's count", KUSTOMIZATION, 'overlay/kustomization.yaml', 'count: 2', INTEGER],
      ["a patch's field", KUSTOMIZATION, 'overlay/patch.yaml', 'pased: true', INTEGER],
      ["a patch's kind", KUSTOMIZATION, 'overlay/patch.yaml', 'kind: Deployment', MAP],
      ["a base's name", KUSTOMIZATION, 'base/web.yaml', '- name: web', MAP],
      ["Argo CD's parameter", { ...all, ...GITOPS }, 'cluster/argo.yaml', 'value: small', MAP],
      ["Argo CD's count", { ...all, ...GITOPS }, 'cluster/argo.yaml', 'count: 2', MAP],
    ])('an awkward value as %s', async (_, files, name, field, value) => {
      const text = files[name];
      expect(text).toContain(field);
      const damaged = text.replace(field, field.replace(/[^\s:]+$/, stringifyJson(value)));
      await exercise(workspace({ ...files, [name]: damaged }), {});
    });

    it('any list of targets', () =>
      survives(oneDamaged({ ...all, '.manifest-gate.yaml': LISTED_TARGETS }, ['.manifest-gate.yaml']), 6));

    it('any object of Flux or Argo CD', () => survives(oneDamaged({ ...all, ...GITOPS }, Object.keys(GITOPS)), 4));
  },
);
