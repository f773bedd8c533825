import { describe, expect, it } from 'vitest';
import { describeOverflow, planAnnotations } from '../../src/action/annotations.ts';
import { diagnostic } from '../support/diagnostics.ts';

const several = (amount, fields) => Array.from({ length: amount }, (_, index) => diagnostic(fields(index + 1)));
const placeOf = ({ file, line }) => ({ path: `deploy/${file}`, line });
const plan = (diagnostics) => planAnnotations(diagnostics, placeOf, () => 0);

describe('planAnnotations', () => {
  it('says what is wrong, what to change, and where else to look', () => {
    const related = [{ location: diagnostic({ file: 'b.yaml', line: 9 }).location, message: 'first here' }];
    expect(plan([diagnostic({ object: 'Pod web', path: 'spec.x', related })]).annotations).toEqual([
      {
        severity: 'error',
        title: 'schema/a in Pod web',
        message: 'wrong\nFix it.\nField: spec.x\ndeploy/b.yaml:9: first here',
        place: { file: 'deploy/a.yaml', line: 1, columns: { start: 3, end: 7 } },
      },
    ]);
  });

  it('gives no columns where the place is unknown', () => {
    expect(plan([diagnostic({ precision: 'file' })]).annotations[0].place.columns).toBeUndefined();
  });

  it('puts errors first, and keeps ten of each severity without a word', () => {
    const all = ['notice', 'warning', 'error'].flatMap((severity) => several(10, (line) => ({ severity, line })));
    const { annotations, overflow } = plan(all);
    expect(annotations.map(({ severity }) => severity)).toEqual(all.map(({ severity }) => severity).reverse());
    expect(overflow).toEqual([]);
  });

  it('gives up a notice to count what is left out', () => {
    const { annotations, overflow } = plan([
      ...several(13, () => ({})),
      ...several(10, () => ({ severity: 'notice' })),
    ]);
    expect(describeOverflow(overflow)).toContain('3 errors and 1 notice');
    expect(annotations).toHaveLength(19);
  });

  it('does not let one file take every annotation', () => {
    const noisy = several(50, (line) => ({ line, rule: `schema/${line}` }));
    const others = several(5, (index) => ({ file: `z${index}.yaml`, rule: 'schema/1' }));
    const files = plan([...noisy, ...others]).annotations.map(({ place }) => place?.file);
    expect(files.filter((file) => file?.startsWith('deploy/z')).length).toBeGreaterThanOrEqual(4);
  });

  it('does not let one rule take every annotation', () => {
    const noisy = several(50, (index) => ({ file: `${index}.yaml` }));
    const { annotations } = plan([...noisy, diagnostic({ file: '1.yaml', rule: 'schema/rare' })]);
    expect(annotations.map(({ title }) => title)).toContain('schema/rare');
  });
});
