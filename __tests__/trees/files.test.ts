import { chmodSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { UsageError } from '../../src/model/usage-error.ts';
import { configMap, filesOf, findingsOf, load, loadIn, manifestsAt, targetsOf } from '../support/loading.ts';
import { itWithTools } from '../support/tools.ts';
import { commitAll, git, workspace, writeFiles } from '../support/workspace.ts';

describe('paths', () => {
  const tree = manifestsAt('a.yaml', 'app/b.YML', 'app/c.Json', 'app/d.txt', 'app/deep/e.yaml', '.k8s/f.yaml');

  it.each([
    [['.'], ['.k8s/f.yaml', 'a.yaml', 'app/b.YML', 'app/c.Json', 'app/deep/e.yaml']],
    [['./app/deep/', 'app/deep/e.yaml'], ['app/deep/e.yaml']],
    [['app/d.txt'], ['app/d.txt']],
    [['*.yaml'], ['a.yaml']],
    [['**/*.yaml'], ['.k8s/f.yaml', 'a.yaml', 'app/deep/e.yaml']],
    [['app/*'], ['app/b.YML', 'app/c.Json', 'app/deep/e.yaml']],
    [['app/*.txt'], ['app/d.txt']],
    [['*/deep'], ['app/deep/e.yaml']],
    [['{.k8s,app/deep}/*.yaml'], ['.k8s/f.yaml', 'app/deep/e.yaml']],
  ])('%j', async (paths, files) => {
    expect(filesOf(await load(tree, { paths }))).toEqual(files);
  });

  it('takes a name that looks like a glob as it stands', async () => {
    expect(filesOf(await load(manifestsAt('[id].yaml', 'i.yaml'), { paths: ['[id].yaml'] }))).toEqual(['[id].yaml']);
  });

  it('names files from the working directory', async () => {
    const root = workspace(manifestsAt('here/a.yaml', 'there/b c.yaml'));
    for (const paths of [['..'], [root], ['../*/*.yaml']]) {
      expect(filesOf(await loadIn(join(root, 'here'), { paths }))).toEqual(['../there/b c.yaml', 'a.yaml']);
    }
  });

  it('reads standard input', async () => {
    const project = await load({}, { paths: ['-'], stdin: configMap('a') });
    expect(targetsOf(project)).toEqual({ stdin: ['<stdin>'] });
    expect(project.sources.get('<stdin>')).toBe(configMap('a'));
  });

  it('lets an exclude win over any path', async () => {
    const project = await load(tree, {
      paths: ['.', 'app/deep/e.yaml', 'app/deep/*'],
      exclude: ['deep', '*.Json', '.k8s'],
    });
    expect(filesOf(project)).toEqual(['a.yaml', 'app/b.YML']);
  });

  it('never searches .git or node_modules', async () => {
    expect(filesOf(await load(manifestsAt('a.yaml', '.git/b.yaml', 'x/node_modules/c.yaml')))).toEqual(['a.yaml']);
  });

  it('skips an earlier bundle', async () => {
    const index = JSON.stringify({ generator: 'manifest-gate' });
    const project = await load({ ...manifestsAt('a.yaml', 'out/app/bundle.yaml'), 'out/index.json': index });
    expect(filesOf(project)).toEqual(['a.yaml']);
    expect(project.skipped).toEqual([{ file: 'out', reason: 'a bundle that Manifest Gate wrote' }]);
  });

  it.each([
    ['missing', 'the path "missing" does not exist'],
    ['a.yaml/x', 'the path "a.yaml/x" does not exist'],
    ['app/*.yaml', 'the pattern "app/*.yaml" matches no YAML or JSON file'],
    ['missing/*', 'the pattern "missing/*" matches no YAML or JSON file'],
  ])('refuses %s', async (path, message) => {
    await expect(load(tree, { paths: ['.', path], allowEmpty: true })).rejects.toEqual(new UsageError(message));
  });

  it('refuses to find nothing, and says why, unless that is allowed', async () => {
    const files = { 'ci.yaml': 'jobs: {}', '.gitignore': 'a.yaml', 'a.yaml': configMap('a') };
    await expect(load(files)).rejects.toThrow(/no Kubernetes manifest in "\.".*a CI workflow.*\.gitignore/);
    expect((await load(files, { allowEmpty: true })).targets).toEqual([]);
  });
});

describe('.gitignore', () => {
  const tree = {
    ...manifestsAt('a.yaml', 'a.local.yaml', 'build/b.yaml', 'app/c.yaml', 'app/d.yaml', 'app/build/e.yaml'),
    '.gitignore': '*.local.yaml\r\nbuild/\r\n/app/d.yaml\r\nC.yaml\r\n',
    'app/.gitignore': '!build/\n',
  };

  it('is honoured without git, the nearest file first', async () => {
    expect(filesOf(await load(tree))).toEqual(['a.yaml', 'app/build/e.yaml', 'app/c.yaml']);
    expect(filesOf(await load(tree, { paths: ['*.yaml'] }))).toEqual(['a.yaml']);
  });

  it('is read from parents up to the root of the repository, and no further', async () => {
    const root = workspace({ '.gitignore': 'c.yaml' });
    writeFiles(join(root, 'repo'), tree);
    git(join(root, 'repo'), 'init', '--quiet');
    expect(filesOf(await loadIn(join(root, 'repo/app')))).toEqual(['build/e.yaml', 'c.yaml']);
  });

  it('yields to a file or directory that is named', async () => {
    expect(filesOf(await load(tree, { paths: ['a.local.yaml', 'build'] }))).toEqual(['a.local.yaml', 'build/b.yaml']);
  });

  it('does not hide a committed file', async () => {
    const root = workspace(manifestsAt('app/a.yaml'));
    commitAll(root);
    writeFiles(root, { '.gitignore': 'app', 'app/b.yaml': configMap('b') });
    expect(filesOf(await loadIn(root))).toEqual(['app/a.yaml']);
  });
});

describe('symbolic links', () => {
  function linked(files, links) {
    const root = workspace(files);
    for (const [from, to] of Object.entries(links)) symlinkSync(to, join(root, from));
    return root;
  }

  it('give each file once, under its own name, even in a loop', async () => {
    const root = linked(manifestsAt('app/a.yaml', 'b.txt'), { 'app/up': '..', alias: 'app', 'b.yaml': 'b.txt' });
    const project = await loadIn(root);
    expect(targetsOf(project)).toEqual({ '.': ['app/a.yaml', 'b.txt'] });
    expect(project.findings).toEqual([]);
  });

  it('are not followed out of the workspace or into .git, even when named', async () => {
    const outside = workspace(manifestsAt('secret.yaml'));
    const links = { out: outside, 'b.yaml': join(outside, 'secret.yaml'), 'c.yaml': '.git/c.yaml' };
    const root = linked(manifestsAt('a.yaml', '.git/c.yaml'), links);
    for (const paths of [['.'], ['a.yaml', 'b.yaml', 'c.yaml', 'out'], ['*']]) {
      const project = await loadIn(root, { paths });
      expect([...project.sources.keys()]).toEqual(['a.yaml']);
      expect(project.unchecked.map(({ subject }) => subject)).toEqual(['b.yaml', 'c.yaml', 'out']);
      expect(findingsOf(project)).toContain('out gate/link-outside-workspace');
    }
    await expect(loadIn(root, { paths: ['out/secret.yaml'] })).rejects.toThrow('leads outside the workspace');
  });

  it('are errors where they lead nowhere', async () => {
    const root = linked(manifestsAt('a.yaml'), { 'b.yaml': 'gone', 'c.yaml': 'c.yaml', other: 'gone' });
    expect(findingsOf(await loadIn(root))).toEqual(['b.yaml gate/unreadable-file', 'c.yaml gate/unreadable-file']);
  });

  it('share a file between environments', async () => {
    const files = { 'dev/a.yaml': configMap('a'), 'prod/a.yaml': configMap('a'), 'common/b.yaml': configMap('b') };
    const root = linked(files, { 'dev/common': '../common', 'prod/b.yaml': '../common/b.yaml' });
    expect(targetsOf(await loadIn(root))).toMatchObject({
      dev: ['common/b.yaml', 'dev/a.yaml'],
      prod: ['common/b.yaml', 'prod/a.yaml'],
    });
  });

  itWithTools('helm')('keep a template that a chart links to from being read as a manifest', async () => {
    const files = {
      'web/Chart.yaml': 'name: web\nversion: 1.0.0',
      'web/templates/a.yaml': '',
      'shared/b.yaml': configMap('{{ .Chart.Name }}'),
    };
    const project = await loadIn(linked(files, { 'web/templates/b.yaml': '../../shared/b.yaml' }));
    expect(project.targets).toMatchObject([{ type: 'helm', resources: [{ id: { name: 'web' } }] }]);
    expect(findingsOf(project)).toEqual([]);
  });
});

describe('what cannot be read', () => {
  it('includes a file over 64 MiB, which stays in its target', async () => {
    const root = workspace(manifestsAt('a.yaml', 'b.yaml'));
    truncateSync(join(root, 'b.yaml'), 64 * 2 ** 20 + 1);
    const project = await loadIn(root);
    expect(findingsOf(project)).toEqual(['b.yaml gate/file-too-large']);
    expect(project.targets).toMatchObject([{ files: ['a.yaml', 'b.yaml'], resources: [{ id: { name: 'c0' } }] }]);
  });

  it.skipIf(process.getuid?.() === 0)('includes a file or directory without permission', async () => {
    const root = workspace(manifestsAt('a.yaml', 'b.yaml', 'c/d.yaml'));
    for (const path of ['b.yaml', 'c']) chmodSync(join(root, path), 0);
    const project = await loadIn(root).finally(() => chmodSync(join(root, 'c'), 0o700));
    expect(project.findings.map(({ message }) => message)).toEqual([
      'the file cannot be read: permission denied',
      'the directory cannot be read: permission denied',
    ]);
  });
});
