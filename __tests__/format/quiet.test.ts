import fc from 'fast-check';
import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { digestOfUnchecked } from '../../src/format/digest.ts';
import { formatMarkdown } from '../../src/format/markdown.ts';
import { formatText } from '../../src/format/text.ts';

const times = (amount, make) => Array.from({ length: amount }, (_, index) => make(index));
const NO_DIFF = {
  effects: [],
  entries: [],
  totals: { added: 0, changed: 0, removed: 0, moved: 0 },
  folded: {},
  notCompared: [],
};

function finding(severity, file, rule = 'schema/a', targets = ['app']) {
  const location = { file, line: 1, column: 1, endColumn: 2, precision: 'exact' };
  return { rule, severity, message: `wrong in ${file}`, help: 'Mend it.', related: [], excerpt: [], location, targets };
}

function outcomeOf({ diagnostics = [], unchecked = [], ...rest }) {
  const total = (severity) => diagnostics.filter((one) => one.severity === severity).length;
  const summary = {
    files: 1,
    objects: 1,
    unchecked: unchecked.reduce((sum, { objects }) => sum + objects, 0),
    errors: total('error'),
    warnings: total('warning'),
    notices: total('notice'),
  };
  const lists = { diagnostics, unchecked, targets: [], skipped: [] };
  return { passed: summary.errors === 0, kubernetesVersion: '1.34', summary, ...lists, ...rest };
}

function changeOf(fields = {}) {
  return { commit: 'abcdef0123', trust: 'head', targets: [], diff: NO_DIFF, weakenings: [], unchecked: [], ...fields };
}

/** A change of one field of a Deployment, whose diff has these lines. */
function bump(lines = ['-web:1', '+web:2'], entries = 1) {
  const entry = {
    action: 'changed',
    places: [{ object: 'Deployment web', target: 'app' }],
    fields: [{ path: 'image', type: 'changed', lines }],
  };
  return changeOf({
    targets: [{ name: 'app', status: 'changed', formerly: [], added: [], changed: ['Deployment web'], removed: [] }],
    diff: {
      ...NO_DIFF,
      effects: [{ type: 'image', message: 'Image web: 1 → 2' }],
      entries: times(entries, () => entry),
      totals: { ...NO_DIFF.totals, changed: entries },
    },
  });
}

const release = (index) => ({
  subject: `what HelmRelease r${index} deploys`,
  reason: `r${index} is private`,
  objects: 0,
});
const kind = (index) => ({ subject: `Kind${index} (example.com/v1)`, reason: 'no schema for this kind', objects: 2 });
const text = (fields, verbose = false) => formatText(outcomeOf(fields), { colour: false, verbose });
const markdown = (fields, options = {}) => formatMarkdown(outcomeOf(fields), { maxBytes: 1e6, ...options });

/** All that a large repository has beside the change. */
const BACKGROUND = {
  unchecked: [...times(100, release), ...times(30, kind)],
  skipped: times(100, (index) => ({ file: `config/${index}.json`, reason: 'not a manifest' })),
  older: times(200, (index) => finding('error', `old${index}.yaml`, `schema/r${index % 20}`, [`t${index}`])),
};

describe('the text report', () => {
  it.each([false, true])('goes from notices to errors and the verdict (verbose: %s)', (verbose) => {
    const diagnostics = [finding('error', 'a.yaml'), finding('warning', 'b.yaml'), finding('notice', 'c.yaml')];
    expect(text({ diagnostics, unchecked: [kind(0)], change: bump() }, verbose)).toMatch(
      /c\.yaml.*Not checked.*b\.yaml.*Image web: 1 → 2.*a\.yaml.*\nFailed[^\n]*\n$/s,
    );
  });

  it('gives each of a few notices a line, and many a line for each rule', () => {
    expect(text({ diagnostics: [finding('notice', 'a.yaml')] })).toContain(
      '1 notice:\n  a.yaml:1:1: notice[schema/a]: wrong in a.yaml\n\n`--verbose`',
    );
    const rules = ['a/a', 'b/b', 'b/b', 'b/b', 'c/c', 'c/c', 'd/d', 'e/e'];
    const diagnostics = rules.map((rule, index) => finding('notice', `${index}.yaml`, rule));
    expect(text({ diagnostics }).split('\n', 5)).toEqual([
      '8 notices:',
      '  3 b/b, such as 1.yaml:1:1: wrong in 1.yaml',
      '  2 c/c, such as 4.yaml:1:1: wrong in 4.yaml',
      '  0.yaml:1:1: notice[a/a]: wrong in 0.yaml',
      '  also 1 d/d and 1 e/e',
    ]);
  });

  it('lists everything when verbose', () => {
    const diagnostics = times(50, (index) => finding('notice', `${index}.yaml`));
    const report = text({ ...BACKGROUND, diagnostics, change: bump() }, true);
    const lines = (pattern) => report.match(pattern).length;
    expect([/help: /g, /is private/g, /no schema/g, /older error\[/g].map(lines)).toEqual([50, 100, 30, 200]);
    expect(report).not.toContain('--verbose');
  });

  it('takes at most 20 lines for any audit without errors or warnings', () => {
    const word = fc.string({ unit: fc.constantFrom(...'ab\n'), maxLength: 3 });
    const notices = fc.array(
      word.map((rule) => finding('notice', 'a.yaml', rule)),
      { size: 'medium' },
    );
    const subject = fc
      .tuple(fc.constantFrom('what ', 'chart ', ''), word)
      .map(([start, name]) => `${start}${name} x deploys`);
    const unchecked = fc.array(fc.record({ subject, reason: word, objects: fc.nat(2) }), { size: 'medium' });
    fc.assert(
      fc.property(fc.record({ diagnostics: notices, unchecked }), (fields) => {
        expect(text(fields).split('\n').length).toBeLessThanOrEqual(20);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  it('keeps a small change short in a large repository, and counts the older findings', () => {
    const report = text({ ...BACKGROUND, change: bump() });
    expect(report.split('\n').length).toBeLessThanOrEqual(25);
    expect(report).toContain('which do not block this change: 200 errors\n');
    expect(report).toContain('1 object changed since abcdef0:\n  Image web: 1 → 2\n  Changed: Deployment web (app)\n');
  });

  it('names older errors before older warnings, and only counts older notices', () => {
    const older = [finding('notice', 'n.yaml'), finding('warning', 'w.yaml'), finding('error', 'e.yaml')];
    const report = text({ older, change: changeOf() });
    expect(report).toMatch(/: 1 error, 1 warning, 1 notice\n {2}e\.yaml.*\n {2}w\.yaml/);
    expect(report).not.toContain('n.yaml');
  });

  it('names five targets of a finding, or all when verbose', () => {
    const diagnostics = [finding('error', 'a.yaml', 'schema/a', [...'abcdefg'])];
    expect(text({ diagnostics })).toContain('for the targets a, b, c, d, e and 2 more');
    expect(text({ diagnostics }, true)).toContain('for the targets a, b, c, d, e, f and g');
  });
});

describe('what was not checked', () => {
  const charts = times(2, (index) => ({ subject: `chart c${index}`, reason: 'it could not be rendered', objects: 0 }));
  const unchecked = [...charts, ...times(5, kind), ...times(9, release)];

  it('is counted and named by kind', () => {
    expect(digestOfUnchecked(outcomeOf({ unchecked }), 3).lines).toEqual([
      'what 9 HelmReleases deploy, such as r0: r0 is private',
      'Kind0, Kind1, Kind2 and 2 more: no schema for this kind (10 objects)',
      '2 charts, c0 and c1: it could not be rendered',
    ]);
    expect(digestOfUnchecked(outcomeOf({ unchecked }), 2).lines[1]).toBe(
      'also 10 objects (no schema for this kind) and 2 charts',
    );
  });

  it('starts with what the change touches, which the verdict tells too', () => {
    const fields = { unchecked, change: changeOf({ unchecked: [release(7)] }) };
    expect(text(fields)).toMatch(/^Not checked:\n {2}what HelmRelease r7 deploys: r7 is private\n/);
    expect(text(fields)).toMatch(/\nPassed.*; part of the change was not checked, 10 objects and 11 sources not/);
    expect(markdown(fields)).toMatch(/^## ✅ Passed: no findings; part of the change was not checked\n/);
  });
});

describe('the summary', () => {
  const unfolded = (report) => report.replace(/<details>.*?<\/details>/gs, '');
  const stage = { name: 'base', resources: [], waits: [], reason: 'It is first.' };
  const targets = times(200, (index) => ({
    name: index === 100 ? 'app' : `t${index}`,
    type: 'helm',
    bundle: `${index}/bundle.yaml`,
    sha256: '0'.repeat(64),
    objects: [],
  }));
  const bundled = {
    bundle: { order: 'safe', targets },
    plans: new Map(targets.map(({ name }) => [name, { stages: [stage, stage], dependencies: [] }])),
  };

  it('leads with the verdict, the findings and the changes, and folds the rest', () => {
    const diagnostics = [finding('notice', 'c.yaml'), finding('error', 'a.yaml')];
    const report = markdown({ ...BACKGROUND, diagnostics, change: bump() }, bundled);
    expect(unfolded(report)).toMatch(/^## ❌.*a\.yaml.*### 1 object changed.*- Image web: 1 → 2.*\+ +web:2\n```\s*$/s);
    expect(unfolded(report)).not.toContain('c.yaml');
    expect(report.match(/(?<=<summary>).*(?=<\/summary>)/g)).toEqual([
      '1 notice',
      'Not checked: 60 objects and 100 sources',
      'Older findings, not blocking this change: 200 errors',
      '100 files skipped',
      '200 bundles',
    ]);
  });

  it('is small for a small change in a large repository, unless it is verbose', () => {
    const fields = { ...BACKGROUND, change: bump() };
    const report = markdown(fields, bundled);
    expect(Buffer.byteLength(report)).toBeLessThan(6000);
    expect(report.match(/\d+\/bundle\.yaml/g)).toEqual(['100/bundle.yaml']);
    expect(markdown(fields, { ...bundled, verbose: true })).toMatch(/r99 is private.*old199.*199\/bundle.*mermaid/s);
  });

  it('folds a long diff, but not what it means', () => {
    const report = markdown({ change: bump(times(40, (index) => `+line ${index}`)) });
    expect(report).toContain('line 39');
    expect(unfolded(report)).not.toContain('line 39');
    expect(unfolded(report)).toContain('- Image web: 1 → 2\n- Changed: Deployment web (app)\n');
  });

  it.each([0, 2000])('shares its room between %i errors and a huge diff, and says where the rest is', (errors) => {
    const diagnostics = times(errors, (index) => finding('error', `${index}.yaml`));
    const options = { maxBytes: 64_000, wholeDiffNote: 'See the file.' };
    const report = markdown({ ...BACKGROUND, diagnostics, change: bump(undefined, 2000) }, options);
    expect(Buffer.byteLength(report)).toBeLessThanOrEqual(64_000);
    expect(Buffer.byteLength(report)).toBeGreaterThan(60_000);
    expect(report).toMatch(/```diff.*This diff is truncated.*See the file/s);
    expect(report.includes('wrong in 0.yaml')).toBe(errors > 0);
    expect(markdown({ change: bump() }, options)).not.toContain('See the file');
  });

  it.each(['- a', '+ a', '1. a', '1) a', '    a', '---', '</details>'])('shows the effect %j as text', (message) => {
    const tags = (words) => {
      const change = changeOf({ diff: { ...NO_DIFF, effects: [{ type: 'image', message: words }] } });
      return marked.parse(markdown({ change })).match(/<\/?\w+/g);
    };
    expect(tags(message)).toEqual(tags('plain'));
  });
});
