import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { oldLine, readPatch } from '../../src/action/patch.ts';
import { workspace } from '../support/workspace.ts';

function diff(before, after, context) {
  const cwd = workspace({ before: before.join('\n'), after: after.join('\n') });
  const args = ['diff', '--no-index', `--unified=${context}`, 'before', 'after'];
  return readPatch(spawnSync('git', args, { cwd, encoding: 'utf8' }).stdout);
}

describe('oldLine', () => {
  it('finds each line that both files have, and stays within the old file for the others', () => {
    const fates = fc.array(fc.constantFrom('kept', 'kept', 'added', 'removed'), { maxLength: 25, size: 'max' });
    const holds = fc.property(fates, fc.constantFrom(0, 3), (chosen, context) => {
      // They look like the header of a patch.
      const without = (fate) => [...chosen.flatMap((one, index) => (one === fate ? [] : `-- ${index}`)), 'end'];
      const [before, after] = [without('added'), without('removed')];
      const patch = diff(before, after, context);
      for (const [index, text] of after.entries()) {
        const { line, isSame } = oldLine(patch, index + 1);
        expect(isSame).toBe(before.includes(text));
        expect(before[line - 1]).toEqual(isSame ? text : expect.any(String));
      }
      for (const [line, text] of patch.shown) expect(after[line - 1]).toBe(text);
    });
    fc.assert(holds, { seed: 1, numRuns: 40 });
  });

  it('gives an inserted line the one above it, and a rewritten line its own', () => {
    const patch = diff(['a', 'b', 'c', 'd'], ['top', 'a', 'new', 'b', 'C', 'd'], 0);
    expect([1, 3, 5].map((line) => oldLine(patch, line).line)).toEqual([1, 1, 3]);
  });
});
