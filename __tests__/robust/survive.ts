import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect } from 'vitest';
import { stringify } from 'yaml';
import { printReport } from '../../src/cli/report.ts';
import { formatDiffMarkdown, formatDiffText } from '../../src/format/diff.ts';
import { describeDiff, printJson } from '../../src/format/json.ts';
import { UsageError } from '../../src/model/usage-error.ts';
import { runAndFix } from '../../src/run/fix.ts';
import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { commitAll, hostIn, workspace, writeFiles } from '../support/workspace.ts';
import { edits, planted, plantings, rounds, spliced, splices, withEdits } from './damage.ts';

const FORMATS = ['text', 'json', 'sarif', 'junit', 'github', 'markdown'];

/** All that the gate can do with a directory. Returns how many objects it read, or 0 after a `UsageError`. */
export async function exercise(directory, given) {
  const host = hostIn(directory);
  try {
    const options = await resolveOptions({ offline: true, ...given }, host);
    const result = options.fix ? { outcome: await runAndFix(options, host) } : await run(options, host);
    const { outcome } = result;
    expect(outcome.diagnostics.filter(({ rule }) => rule === 'gate/internal-error')).toEqual([]);
    result.bundle?.();
    const write = async (report) => expect(report).not.toBe('');
    for (const format of FORMATS) await printReport(outcome, { ...options, format }, host, { colour: true, write });
    const diff = outcome.change?.diff;
    if (diff) {
      formatDiffText(diff, true);
      expect(Buffer.byteLength(formatDiffMarkdown(diff, 5000))).toBeLessThanOrEqual(5000);
      expect(JSON.parse(printJson(describeDiff(diff)))).toBeTypeOf('object');
    }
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
export async function survives(changes, count, modes = Object.keys(MODES)) {
  let objects = 0;
  const mode = fc.noBias(fc.constantFrom(...modes));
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
export function oneDamaged(sound, names = Object.keys(sound)) {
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
export function manyDamaged(texts, damage, apply, count) {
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
