import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { describeWithTools } from '../support/tools.ts';
import { commitAll, git, repositoryRoot, workspace } from '../support/workspace.ts';

const WORKFLOW = '.github/workflows/release.yml';
const { permissions, jobs } = parse(readFileSync(join(repositoryRoot, WORKFLOW), 'utf8'));

function runStep(id, cwd, tag) {
  const { run } = Object.values(jobs)
    .flatMap(({ steps }) => steps)
    .find((step) => step.id === id);
  const env = { PATH: process.env.PATH, GITHUB_REF_NAME: tag };
  return spawnSync('bash', ['-e', '-c', run], { cwd, env, encoding: 'utf8' });
}

describeWithTools('the release workflow under actionlint', ['actionlint', 'shellcheck'], (tools) => {
  test('has no finding', () => {
    const args = ['-shellcheck', tools.shellcheck, WORKFLOW];
    const result = spawnSync(tools.actionlint, args, { cwd: repositoryRoot, encoding: 'utf8' });
    expect(result).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });
});

describe('the release workflow', () => {
  test('can write only after the checks, in a job of its own', () => {
    expect([permissions, jobs.check.permissions]).toEqual([{ contents: 'read' }, undefined]);
    expect(jobs['major-tag'].needs).toBe('check');
    expect(jobs['major-tag'].permissions).toEqual({ contents: 'write' });
  });

  test('refuses a tag that is not the version of the package', () => {
    const cwd = workspace({ 'package.json': '{ "version": "1.2.3" }' });
    expect(runStep('version', cwd, 'v1.2.3').status).toBe(0);
    expect(runStep('version', cwd, 'v1.2.4')).toMatchObject({ status: 1, stdout: expect.stringContaining('v1.2.3') });
  });

  test('keeps each major tag on its latest release', () => {
    const [origin, cwd] = [workspace(), workspace()];
    git(origin, 'init', '--quiet', '--bare');
    commitAll(cwd);
    git(cwd, 'remote', 'add', 'origin', origin);
    const release = (tag) => {
      const commit = commitAll(cwd, tag);
      git(cwd, 'tag', '--annotate', '--message', tag, tag);
      git(cwd, 'push', '--quiet', 'origin', tag);
      expect(runStep('move', cwd, tag).status).toBe(0);
      return commit;
    };
    const at = (tag) => git(origin, 'rev-parse', tag);

    expect(release('v1.9.0')).toBe(at('v1'));
    expect(release('v2.0.0')).toBe(at('v2'));
    git(cwd, 'push', '--quiet', 'origin', 'HEAD:refs/tags/v1.11.0-rc.1');
    const latest = release('v1.10.0');
    release('v1.9.1');
    expect(at('v1')).toBe(latest);
  });
});
