import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { printReport } from '../../src/cli/report.ts';
import { stringifyJson } from '../../src/model/json.ts';
import { UsageError } from '../../src/model/usage-error.ts';
import { runAndFix } from '../../src/run/fix.ts';
import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { gate } from '../support/gate.ts';
import { caseNames, readCase, rulesWithCases } from '../support/rule-cases.ts';
import { describeWithTools, renderersFor } from '../support/tools.ts';
import { commitAll, hostIn, repositoryRoot, workspace, writeFiles } from '../support/workspace.ts';
import { AWKWARD, edits, planted, plantings, rounds, spliced, splices, withEdits } from './damage.ts';
import { CHART, GITOPS, KUSTOMIZATION, LISTED_TARGETS, PLAIN, SCHEMAS } from './project.ts';

const FORMATS = ['text', 'json', 'sarif', 'junit', 'github', 'markdown'];

/** All that the gate can do with a directory. Returns how many objects it read, or 0 after a `UsageError`. */
async function exercise(directory, given) {
  const host = hostIn(directory);
  try {
    const options = await resolveOptions({ offline: true, ...given }, host);
    const result = options.fix ? { outcome: await runAndFix(options, host) } : await run(options, host);
    const { outcome } = result;
    expect(outcome.diagnostics.filter(({ rule }) => rule === 'gate/internal-error')).toEqual([]);
    result.bundle?.();
    const write = async (report) => expect(report).not.toBe('');
    for (const format of FORMATS) await printReport(outcome, { ...options, format }, host, { colour: true, write });
    return outcome.summary.objects;
  } catch (error) {
    if (error instanceof UsageError) return 0;
    throw error;
  }
}

const MODES = {
  bundle: (directory) => exercise(directory, {}),
  fix: (directory) => exercise(directory, { fix: true }),
  change: (directory) => exercise(directory, { base: 'HEAD' }),
  revert: (directory) => exercise(directory, { base: 'HEAD', trust: 'base' }),
};

/** `changes` gives the files before and after their damage. The damaged ones are the base where a change is reverted. */
async function survives(changes, count) {
  let objects = 0;
  const mode = fc.noBias(fc.constantFrom(...Object.keys(MODES)));
  const property = fc.asyncProperty(changes, mode, async ({ sound, damaged }, name) => {
    const [before, after] = name === 'revert' ? [damaged, sound] : [sound, damaged];
    const directory = workspace({ ...sound, ...before });
    if (name === 'change' || name === 'revert') commitAll(directory);
    writeFiles(directory, after);
    objects += await MODES[name](directory);
    rmSync(directory, { recursive: true });
  });
  await fc.assert(property, rounds(count));
  expect(objects).toBeGreaterThan(0);
}

/** Damages one of these files, or any, by its bytes, by its fields or by an awkward value. */
function oneDamaged(sound, names = Object.keys(sound)) {
  return fc
    .tuple(fc.noBias(fc.constantFrom(...names)), fc.noBias(fc.nat(2)), splices, edits, plantings)
    .map(([name, way, changes, all, planting]) => {
      const text = sound[name];
      const isData = /\.(?:yaml|json)$/.test(name) && !text.includes('{{ .Values');
      const ways = [() => spliced(text, changes), () => withEdits(text, all), () => planted(text, planting)];
      return { sound, damaged: { [name]: ways[isData ? way : 0]() } };
    });
}

/** Several texts at once, each in a directory and so in a target of its own, which saves starting the gate for each. */
function manyDamaged(texts, damage, apply, count) {
  const one = fc.tuple(fc.noBias(fc.constantFrom(...texts)), damage);
  return fc.array(one, { minLength: count, maxLength: count }).map((picked) => {
    const files = (make) => Object.fromEntries(picked.map((pair, index) => [`${index}/all.yaml`, make(...pair)]));
    const targets = picked.map((_, index) => ({ name: `target-${index}`, paths: [`${index}`] }));
    return {
      sound: { ...files((text) => text), '.manifest-gate.yaml': stringify({ targets }) },
      damaged: files(apply),
    };
  });
}

const textsIn = (folder) =>
  readdirSync(join(repositoryRoot, folder)).map((name) => readFileSync(join(repositoryRoot, folder, name), 'utf8'));
const seeds = textsIn('__tests__/conformance');
const cases = rulesWithCases()
  .flatMap((rule) => caseNames(rule).map((name) => ({ rule, ...readCase(rule, name) })))
  .filter(({ rule, files }) => !/^(?:yaml|render)\//.test(rule) && renderersFor(files).length === 0)
  .map(({ files }) =>
    files
      .filter(({ file }) => !/^(?:base|before)\//.test(file))
      .map(({ text }) => text)
      .join('\n---\n'),
  );

describe('findings or a usage error, and no other exception, come of', () => {
  it('any value in any field of the built-in kinds', () => survives(manyDamaged(seeds, edits, withEdits, 6), 8));

  it("any value in any field of the rules' cases", () => survives(manyDamaged(cases, edits, withEdits, 25), 12));

  it('any value in any field of a policy', () => {
    const policies = textsIn('examples/policies').map((text) => `${text}\n---\n${PLAIN['plain/web.yaml']}`);
    return survives(manyDamaged(policies, edits, withEdits, 6), 6);
  });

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
