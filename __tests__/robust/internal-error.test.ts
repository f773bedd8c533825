import { describe, expect, it } from 'vitest';
import { formatJunit } from '../../src/format/junit.ts';
import { judge } from '../../src/judge/judge.ts';
import { withheldTargets } from '../../src/judge/withhold.ts';
import { resolveOptions } from '../../src/run/options/options.ts';
import { loadProject } from '../../src/run/run.ts';
import { briefly, configMap } from '../support/gate.ts';
import { hostIn, workspace } from '../support/workspace.ts';

/** No file is known to cause an exception, so the first object gets a field that throws when it is first read. */
async function judgeWithTrap(manifest, { withBase = false, config = '' } = {}) {
  const host = hostIn(
    workspace({ '.manifest-gate.yaml': config, 'a.yaml': manifest, 'b.yaml': configMap('b', 'dta: {}\n') }),
  );
  const options = await resolveOptions({}, host);
  const project = await loadProject(options, host);
  const { data } = project.targets[0].resources[0].written;
  Object.defineProperty(data, 'key', {
    enumerable: true,
    configurable: true,
    get() {
      delete data.key;
      throw new TypeError('cannot use hunter2');
    },
  });
  const base = {
    commit: 'a'.repeat(40),
    project,
    servers: options,
    weakenings: [],
    hidden: new Set(),
    edited: new Set(),
  };
  const { outcome } = await judge(project, { ...options, levels: [options] }, withBase ? base : undefined);
  return { project, outcome };
}

describe('an exception in the check of one object', () => {
  const manifest = configMap('a', 'data: {}\n');

  it('names its file, fails the run, withholds the bundle and leaves the others checked', async () => {
    const { project, outcome } = await judgeWithTrap(manifest);
    expect(briefly(outcome)).toEqual(['a.yaml:1 error gate/internal-error', 'b.yaml:5 error schema/unknown-field']);
    expect(outcome.diagnostics[0].message).toContain('TypeError: cannot use hunter2');
    expect(outcome.passed).toBe(false);
    expect(withheldTargets(project, outcome).size).toBe(1);
  });

  it('counts although the base has it too', async () => {
    const { outcome } = await judgeWithTrap(manifest, { withBase: true });
    expect(briefly(outcome)).toEqual(['a.yaml:1 error gate/internal-error']);
  });

  it.each([
    ['rules', '', 'rules: {gate/*: off}'],
    ['an override', '', 'overrides: [{kinds: [ConfigMap], rules: {gate/*: notice}}]'],
    ['a comment that names it', '# manifest-gate: ignore gate/internal-error\n', ''],
    ['a comment that names its family', '# manifest-gate: ignore gate/*\n', ''],
  ])('is not silenced by %s', async (_, comment, config) => {
    const { outcome } = await judgeWithTrap(comment + manifest, { config });
    expect(outcome.diagnostics[0]).toMatchObject({ rule: 'gate/internal-error', severity: 'error' });
    expect(outcome.summary.ignored).toBe(0);
  });

  it('fails the run under fail-on: never', async () => {
    const { outcome } = await judgeWithTrap(manifest, { config: 'fail-on: never' });
    expect(outcome.passed).toBe(false);
    expect(formatJunit(outcome, 'never').match(/<failure type="[^"]*"/g)).toEqual([
      '<failure type="gate/internal-error"',
    ]);
  });

  it('is not quoted for a Secret', async () => {
    const { outcome } = await judgeWithTrap(manifest.replace('ConfigMap', 'Secret'));
    expect(outcome.diagnostics[0].message).toBe('the gate failed on this object (TypeError)');
  });
});
