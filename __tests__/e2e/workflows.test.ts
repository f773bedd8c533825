import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { installAction, PUBLISHED_ACTION } from '../support/act.ts';
import { describeWithTools } from '../support/tools.ts';
import { git, repositoryRoot, workspace } from '../support/workspace.ts';

const read = (path) => readFileSync(join(repositoryRoot, path), 'utf8');
const examples = readdirSync(join(repositoryRoot, 'examples/workflows')).map((name) => `examples/workflows/${name}`);

describeWithTools('workflows under actionlint', ['actionlint', 'shellcheck'], ({ actionlint, shellcheck }) => {
  /** As `uses: ./`, so that actionlint checks inputs and outputs against action.yml. */
  function lint(workflow) {
    const cwd = workspace({ '.github/workflows/example.yml': workflow.replaceAll(PUBLISHED_ACTION, './') });
    git(cwd, 'init', '--quiet');
    installAction(cwd);
    const { status, stdout, stderr } = spawnSync(actionlint, ['-shellcheck', shellcheck], { cwd, encoding: 'utf8' });
    return { status, output: stdout + stderr };
  }

  it.each(examples)('finds nothing in %s', (path) => {
    expect(read(path)).toContain(`uses: ${PUBLISHED_ACTION}`);
    expect(lint(read(path))).toEqual({ status: 0, output: '' });
  });

  it('would find an input or an output that action.yml lacks', () => {
    const audit = read('examples/workflows/audit.yml');
    const { output } = lint(audit.replace('upload-bundle:', 'upload:').replace('.report-path', '.report'));
    expect(output).toContain('input "upload" is not defined');
    expect(output).toContain('property "report" is not defined');
  });
});

describe('the example workflows', () => {
  it.each(examples)('%s asks for no more than it needs', (path) => {
    const toReview = path.endsWith('review.yml') && { checks: 'write', 'pull-requests': 'write' };
    expect(parse(read(path)).permissions).toEqual({ contents: 'read', ...toReview });
  });

  it('never skip the required check', () => {
    const { on, jobs } = parse(read('examples/workflows/required-check.yml'));
    expect(on).toMatchObject({ pull_request: null, merge_group: null });
    expect(Object.values(jobs).filter((job) => job.if || job.needs)).toEqual([]);
  });
});
