import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { printReport } from '../../src/cli/report.ts';
import { UsageError } from '../../src/model/usage-error.ts';
import { runAndFix } from '../../src/run/fix.ts';
import { resolveOptions } from '../../src/run/options.ts';
import { run } from '../../src/run/run.ts';
import { gate } from '../support/gate.ts';
import { caseNames, readCase, rulesWithCases } from '../support/rule-cases.ts';
import { describeWithTools, renderersFor } from '../support/tools.ts';
import { commitAll, hostIn, repositoryRoot, workspace, writeFiles } from '../support/workspace.ts';
import { edits, rounds, spliced, splices, withEdits } from './damage.ts';
import { CHART, GITOPS, KUSTOMIZATION, LISTED_TARGETS, PLAIN } from './project.ts';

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

/** Damages one of these files, or any, by its bytes or by its fields. */
function oneDamaged(sound, names = Object.keys(sound)) {
  return fc
    .tuple(fc.noBias(fc.constantFrom(...names)), fc.noBias(fc.boolean()), splices, edits)
    .map(([name, byBytes, changes, all]) => {
      const isData = /\.yaml$/.test(name) && !sound[name].includes('{{');
      return {
        sound,
        damaged: { [name]: byBytes || !isData ? spliced(sound[name], changes) : withEdits(sound[name], all) },
      };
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

    it('any list of targets', () =>
      survives(oneDamaged({ ...all, '.manifest-gate.yaml': LISTED_TARGETS }, ['.manifest-gate.yaml']), 6));

    it('any object of Flux or Argo CD', () => survives(oneDamaged({ ...all, ...GITOPS }, Object.keys(GITOPS)), 4));
  },
);
