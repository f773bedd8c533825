import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { comparedFiles } from '../support/fake-github-pulls.ts';
import { checkOut, pullRequest } from '../support/origin.ts';
import { startJob } from '../support/runner.ts';
import { git, writeFiles } from '../support/workspace.ts';

const configMap = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;
/** One error, on line 5. */
const misspelt = (name) => `${configMap(name)}imutable: true\n`;
const many = (amount, document) => Array.from({ length: amount }, (_, index) => document(`c${index}`)).join('---\n');
const BASE = { 'app.yaml': configMap('app') };
const FAULT = { 'app.yaml': misspelt('app') };
const NOTES = '# one\n# two\n# three\n';
const SERVER_FAULT = [500, { message: 'Server Error' }];
const BOTH = ['checks', 'pull-requests'];

/** A job on a shallow clone of the merge commit. `github` carries a pull request over from an earlier push. */
async function open(edits, { writable = BOTH, github = undefined, sparse = undefined } = {}) {
  const pull = pullRequest({ base: BASE, ...edits });
  const directory = checkOut(pull.origin, pull.merge, { sparse });
  const job = await startJob(directory, { ...pull.trigger, github });
  Object.assign(job.github, { pull, writable });
  const step = (inputs = {}) => job.step({ token: 'test-token', 'upload-bundle': 'false', ...inputs });
  return { ...pull, directory, github: job.github, step };
}

const places = ({ annotations }) => annotations.map(({ file, line }) => `${file}:${line}`);
const titled = ({ annotations }, severity) => annotations.filter((one) => one.severity === severity);
const writes = ({ requests }) => requests.filter((request) => !request.startsWith('GET'));

describe('a pull request that turns off the rule which it breaks', () => {
  const change = { 'app.yaml': configMap('Not_A_Name'), '.manifest-gate.yaml': 'rules: {"builtin/*": "off"}\n' };

  it('fails by default, and passes with trust set to head', async () => {
    const { step } = await open({ change });
    const run = await step();
    expect([run.outputs.result, run.outputs.errors]).toEqual(['fail', '1']);
    expect(run.summary).toContain('counts only once it is merged');
    expect((await step({ trust: 'head' })).outputs.result).toBe('pass');
  });
});

describe('lines', () => {
  const MOVED = { change: FAULT, meanwhile: { 'app.yaml': NOTES + configMap('app') } };

  it("are the head's in annotations, links and suggestions when the base branch has moved them", async () => {
    const { step, github, head, directory } = await open(MOVED);
    const run = await step({ suggestions: 'true' });
    expect(run.log).toContain('app.yaml:8:1');
    expect(places(run)).toEqual(['app.yaml:5']);
    expect(run.summary).toContain(`[5](https://github.com/acme/shop/blob/${head}/app.yaml#L5)`);
    expect(github.reviewComments).toMatchObject([{ path: 'app.yaml', line: 5 }]);
    expect(git(directory, 'status', '--porcelain', '--ignored')).toBe('');
  });

  it('follow a rename on the base branch, in a partial clone too', async () => {
    const meanwhile = { 'app.yaml': null, 'new/app.yaml': `# one\n${configMap('app')}` };
    const { step, head } = await open({ change: FAULT, meanwhile }, { sparse: ['new'] });
    const run = await step();
    expect(run.log).toContain('new/app.yaml:6:1');
    expect(places(run)).toEqual(['app.yaml:5']);
    expect(run.summary).toContain('#### <code>app.yaml</code>');
    expect(run.summary).toContain(`/blob/${head}/app.yaml#L5`);
  });

  it('follow a rename in the pull request', async () => {
    const { step } = await open({ ...MOVED, change: { 'app.yaml': null, 'new.yaml': misspelt('app') } });
    expect(places(await step())).toEqual(['new.yaml:5']);
  });

  it('that only the base branch has are named in the message, and linked in the merge', async () => {
    const meanwhile = { ...FAULT, 'theirs.yaml': misspelt('theirs') };
    const { step, merge, github } = await open({ change: { 'mine.yaml': configMap('mine') }, meanwhile });
    const run = await step({ scope: 'all', suggestions: 'true' });
    expect(run.annotations).toMatchObject([
      { file: 'app.yaml', line: 4, column: undefined, message: expect.stringMatching(/^app.yaml:5, once merged/) },
      { file: undefined, message: expect.stringMatching(/^theirs.yaml:5, once merged/) },
    ]);
    expect(run.summary).toContain(`/blob/${merge}/app.yaml#L5`);
    expect(github.reviewComments).toEqual([]);
  });

  it('come from the API where git cannot fetch, and else stay those of the merge', async () => {
    const { step, github, directory, origin, head, merge } = await open(MOVED);
    git(directory, 'remote', 'remove', 'origin');
    github.replyTo('GET', /\/compare\//, 404, { message: 'Not Found' });
    const without = await step();
    expect(places(without)).toContain('app.yaml:8');
    expect(without.summary).toContain('**The base could not be had,**');
    expect(without.log).toContain('Lines are those of the merge commit');
    github.replyTo('GET', new RegExp(`/compare/${head}...${merge}`), 200, {
      files: comparedFiles(origin, head, merge),
    });
    expect(places(await step())).toContain('app.yaml:5');
  });
});

describe('many findings', () => {
  const crowd = (amount) => ({ change: { 'many.yaml': many(amount, misspelt) } });
  const everyLine = (amount) => Array.from({ length: amount }, (_, index) => 5 + 6 * index);
  const annotatedLines = (run, { checkRuns }) =>
    [
      ...titled(run, 'error').map(({ line }) => line),
      ...checkRuns.flatMap(({ annotations }) => annotations.map(({ start_line: line }) => line)),
    ].sort((left, right) => left - right);

  it('are each annotated once: ten by commands, and the rest of 300 in a check on the head', async () => {
    const { step, github, head } = await open(crowd(300));
    const run = await step({ comment: 'true' });
    expect(run).toMatchObject({ exitCode: 1, dropped: [] });
    expect(titled(run, 'error')).toHaveLength(10);
    expect(annotatedLines(run, github)).toEqual(everyLine(300));
    expect(github.checkRuns).toMatchObject([{ head_sha: head, conclusion: 'neutral' }]);
    expect(titled(run, 'notice')[0].message).toContain(github.checkRuns[0].name);
    expect(github.comments[0].body).toContain('This summary is truncated');
  });

  it('are not repeated or lost after a 500 or a rate limit', async () => {
    const { step, github } = await open(crowd(120));
    github.replyOnce('POST', /check-runs$/, SERVER_FAULT, { lands: true });
    github.replyOnce('PATCH', /check-runs/, SERVER_FAULT, { lands: true });
    github.replyOnce('GET', /check-runs\/1/, SERVER_FAULT);
    github.replyOnce('PATCH', /check-runs/, SERVER_FAULT);
    github.replyOnce('PATCH', /check-runs/, [403, { message: 'secondary rate limit' }, { 'retry-after': '1' }]);
    const run = await step();
    expect(github.checkRuns).toHaveLength(1);
    expect(annotatedLines(run, github)).toEqual(everyLine(120));
    expect(titled(run, 'warning')).toEqual([]);
  });

  it('spend the cap on the lines that the change wrote', async () => {
    const old = many(30, misspelt);
    const change = { 'app.yaml': `${old}---\n${misspelt('added')}` };
    const { step } = await open({ base: { 'app.yaml': old }, change }, { writable: [] });
    expect((await step({ scope: 'all' })).annotations[0].title).toContain('ConfigMap added');
  });

  it('on a fork fall back to commands and the summary, with no warning and no second try', async () => {
    const { step, github } = await open({ ...crowd(12), fork: true }, { writable: [] });
    const run = await step({ comment: 'true', suggestions: 'true' });
    expect(run.exitCode).toBe(1);
    expect(run.annotations.map(({ severity }) => severity)).toEqual([...Array(10).fill('error'), 'notice']);
    expect(run.summary).toContain('leaves out 2 errors. The job summary');
    expect(run.log).toContain('checks: write');
    expect(writes(github).map((request) => request.split('/').at(-1))).toEqual(['check-runs', 'comments', 'reviews']);
  });
});

describe('the comment', () => {
  it("is found on a later page and kept up to date, and a person's copy of it is left alone", async () => {
    const first = await open({ change: FAULT });
    const { github } = first;
    github.replyOnce('POST', /comments$/, SERVER_FAULT, { lands: true });
    await first.step({ comment: 'true' });
    expect(github.comments).toMatchObject([{ body: expect.stringContaining('❌ Failed') }]);
    const [ours] = github.comments;
    const copies = Array.from({ length: 120 }, () => ({ ...ours, user: { login: 'visitor', type: 'User' } }));
    github.comments = [...copies, ours].map((comment, index) => ({ ...comment, id: index + 1 }));

    await (await open({ change: { 'README.md': 'text' } }, { github })).step({ comment: 'true' });
    expect(github.comments).toHaveLength(121);
    expect(github.comments.filter(({ body }) => body.includes('✅ Passed'))).toMatchObject([{ id: 121 }]);
  });

  it("is one for each leg of a matrix, also with a person's token", async () => {
    const { step, github } = await open({ change: FAULT });
    github.user = { login: 'robot', type: 'User' };
    for (const version of ['1.33', '1.34', '1.33']) await step({ comment: 'true', 'kubernetes-version': version });
    expect(github.comments.map(({ body }) => /kubernetes-version: ([\d.]+)/.exec(body)[1])).toEqual(['1.33', '1.34']);
  });

  it('is not written for a change to no manifest, or by the run of an outdated commit', async () => {
    const quiet = await open({ change: { 'README.md': 'text' } });
    await quiet.step({ comment: 'true' });
    const outdated = await open({ change: FAULT }, { github: quiet.github });
    quiet.github.pull = quiet;
    await outdated.step({ comment: 'true', suggestions: 'true' });
    expect(writes(quiet.github)).toEqual([]);
  });

  it('and the summary show what changed, the older findings and each weakening', async () => {
    const base = { ...BASE, 'old.yaml': misspelt('old'), 'gone.yaml': configMap('gone') };
    const change = {
      'app.yaml': `${configMap('app')}immutable: true\n`,
      'gone.yaml': null,
      'new.yaml': configMap('new'),
      '.manifest-gate.yaml': 'fail-on: never\n',
    };
    const { step, github } = await open({ base, change });
    const run = await step({ comment: 'true' });
    expect(titled(run, 'error')).toEqual([]);
    expect(places(run)).toContain('.manifest-gate.yaml:1');
    const entries = ['added ConfigMap new', 'changed ConfigMap app', 'removed ConfigMap gone'];
    expect(run.outputs.changed).toBe('true');
    for (const entry of entries) expect(readFileSync(run.outputs['diff-path'], 'utf8')).toContain(entry);
    for (const text of [run.summary, github.comments[0].body]) {
      expect(text).toMatch(
        /## ✅ Passed.*\n\n.*\n\n> \[!WARNING\]\n> \*\*This change may weaken the gate[\s\S]*fail-on/,
      );
      for (const entry of entries) expect(text).toContain(entry);
      expect(text).toMatch(/not blocking this change: 1 error[\s\S]*old.yaml:5/);
    }
  });
});

describe('the output "changed"', () => {
  it.each([
    ['a comment', { 'app.yaml': `${BASE['app.yaml']}# A comment.\n` }, 'false'],
    ['what cannot be rendered', { 'helmfile.yaml': 'releases:\n  - {name: a, chart: ./a}\n' }, 'true'],
  ])('tells the truth about %s', async (_, change, changed) => {
    const { step } = await open({ change });
    expect((await step()).outputs).toMatchObject({ result: 'pass', changed });
  });
});

describe('suggestions', () => {
  it('mend the line, once, though a later push moves it', async () => {
    const first = await open({ change: FAULT });
    const { github } = first;
    github.replyOnce('POST', /reviews$/, SERVER_FAULT, { lands: true });
    await first.step({ suggestions: 'true' });
    expect(github.reviewComments).toMatchObject([
      { body: expect.stringMatching(/```suggestion\nimmutable: true\n```$/) },
    ]);

    const change = { 'app.yaml': `${NOTES}${misspelt('app')}---\n${misspelt('twin')}` };
    await (await open({ change }, { github })).step({ suggestions: 'true' });
    expect(github.reviewComments.map(({ line }) => line)).toEqual([5, 14]);
  });

  it('leave out lines outside the diff, and lines that an earlier step has edited', async () => {
    const change = { 'app.yaml': `${NOTES}${misspelt('app')}`, 'b.yaml': misspelt('b'), 'c.yaml': misspelt('c') };
    const { step, github, directory } = await open({ base: FAULT, change });
    writeFiles(directory, { 'c.yaml': misspelt('c').replace('true', 'true # filled in') });
    const run = await step({ suggestions: 'true', scope: 'all' });
    expect(run.outputs.errors).toBe('3');
    expect(github.reviewComments).toMatchObject([{ path: 'b.yaml', line: 5 }]);
  });
});

describe('a passing verdict', () => {
  const PASSING = { change: { 'new.yaml': configMap('new') } };

  it('outlasts a server that keeps failing, and a failed upload', async () => {
    const { step, github } = await open(PASSING);
    github.replyTo('POST', /comments$/, ...SERVER_FAULT);
    github.replyTo('POST', /CreateArtifact$/, 409, { code: 'already_exists', msg: 'taken' });
    const run = await step({ comment: 'true', 'upload-bundle': 'true' });
    expect(run).toMatchObject({ exitCode: 0, outputs: { result: 'pass' } });
    expect(run.annotations.map(({ title }) => title)).toEqual([
      'A report was not delivered',
      'The bundle was not uploaded',
    ]);
    expect(writes(github).filter((request) => request.endsWith('comments'))).toHaveLength(3);
  });

  it('does not wait for a rate limit that ends in an hour', async () => {
    const { step, github } = await open(PASSING);
    const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.round(Date.now() / 1000) + 3600) };
    github.replyOnce('POST', /comments$/, [403, { message: 'API rate limit exceeded' }, headers]);
    const run = await step({ comment: 'true' });
    expect(run.exitCode).toBe(0);
    expect(run.annotations).toMatchObject([{ severity: 'warning', message: expect.stringContaining('rate limit') }]);
    expect(github.comments).toEqual([]);
  });
});
