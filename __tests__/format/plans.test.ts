import fc from 'fast-check';
import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { plansSection } from '../../src/format/markdown-plans.ts';
import { mermaidText, planDiagram } from '../../src/format/mermaid.ts';

const resource = (kind, name = 'a') => ({ id: { apiVersion: 'v1', kind, name, namespace: '' } });
const stage = (name, resources, waits = []) => ({ name, reason: 'It must wait.', resources, waits });
const needs = (next, first, role) => ({ first, next, role });
const plan = (stages, dependencies = []) => ({ stages, dependencies, leftOut: [] });

/** Each kind of the first half of a stage is needed by an irregular share of the second. */
function tangle(stages, kinds, nameOf = (index) => `Kind${index}`) {
  const lists = Array.from({ length: stages }, () => Array.from({ length: kinds }, (_, at) => resource(nameOf(at))));
  const dependencies = lists.flatMap((list) =>
    list.flatMap((first, from) =>
      list
        .filter((_, to) => from < kinds / 2 && to >= kinds / 2 && (from * to) % 7 === 1)
        .map((next) => needs(next, first, nameOf(from))),
    ),
  );
  return plan(
    lists.map((list) => stage('objects', list)),
    dependencies,
  );
}

describe('planDiagram', () => {
  it('counts by kind, boxes kinds with the same arrows together, drops implied arrows and shows waits', () => {
    const [namespace, definition, widget] = [resource('Namespace', 'shop'), resource('Crd'), resource('Widget', 'w')];
    const [secret, account, web, api] = ['Secret', 'ServiceAccount', 'Pod', 'Pod'].map((kind) => resource(kind));
    const diagram = planDiagram(
      plan(
        [
          stage('base', [namespace, definition, secret, account, web, api]),
          stage('custom', [widget], [{ until: 'served', resource: definition }]),
        ],
        [
          ...[secret, account, web, api].map((each) => needs(each, namespace, 'its home')),
          needs(web, secret, 'its volume'),
          needs(api, account, 'its account'),
          needs(widget, definition, 'its CRD'),
        ],
      ),
    );
    expect(
      diagram
        .split('\n')
        .slice(1)
        .map((line) => line.trim()),
    ).toEqual([
      'flowchart TB',
      'subgraph s0["<b>Stage 1</b> base"]',
      'direction LR',
      's0b0("<b>Namespace</b><br>shop")',
      's0b1("<b>Crd</b><br>a")',
      's0b2("<b>Secret</b><br><b>ServiceAccount</b>")',
      's0b3("<b>Pod</b>#160;×2")',
      's0b0 -->|"its home"| s0b2',
      's0b2 -->|"its volume<br>its account"| s0b3',
      'end',
      'subgraph s1["<b>Stage 2</b> custom"]',
      'direction LR',
      's1b0("<b>Widget</b><br>w")',
      'end',
      's0 ==>|"<b>wait for 1 CRD to be served</b><br>needs stage 1"| s1',
    ]);
  });

  it("keeps within Mermaid's limits, and says what it leaves out", () => {
    const diagram = planDiagram(tangle(12, 60, (index) => `${index}${'語'.repeat(60)}`));
    expect(diagram.length).toBeLessThan(50_000);
    expect(diagram.match(/-->|==>/g).length).toBeLessThan(100);
    expect(diagram).toMatch(/rarer arrows not shown.*\d+ more stages/s);
  });
});

describe('plansSection', () => {
  it('draws no diagram of one stage', () => {
    expect(plansSection(new Map([['a', tangle(1, 10)]]), 1e5)).toBe('');
  });

  it('draws ten targets at most, those with most stages first, within its room', () => {
    const plans = new Map(Array.from({ length: 50 }, (_, at) => [`t${at}`, tangle(at === 30 ? 3 : 2, 10)]));
    const section = plansSection(plans, 1e5);
    expect(section.match(/```mermaid/g)).toHaveLength(10);
    expect(section).toMatch(/^<details>[^#]*#### <code>t30<.*40 more targets/s);
    expect(plansSection(plans, 5000).length).toBeLessThan(5300);
  });

  it('lets no name add markup or a statement', () => {
    const pieces = [
      '"',
      '```',
      '\n',
      '\n\n',
      '</details>',
      '<img>',
      '%%{',
      '|',
      ']',
      'direction TB',
      '#35;',
      '$$',
      'a',
    ];
    const sectionWith = (text) => {
      const [first, next] = [resource(`A${text}`, text), resource(`B${text}`, text)];
      const stages = [stage(text, [first, next]), { ...stage(text, []), reason: text }];
      return plansSection(new Map([[text, plan(stages, [needs(next, first, text)])]]), 1e5);
    };
    const shapeOf = (section) => ({
      tags: marked.parse(section).match(/<\/?\w+/g),
      statements: /```mermaid\n(.*?)```/s.exec(section)[1].replace(/"[^"\n]*"/g, '""'),
      directions: section.match(/^ +.*direction\s/gm).length,
    });
    const plain = shapeOf(sectionWith('a'));
    const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((parts) => parts.join(''));
    fc.assert(
      fc.property(texts, (text) => {
        expect(shapeOf(sectionWith(text))).toEqual(plain);
        expect(mermaidText(text).replace(/#\d+;/g, '')).toMatch(/^[\w /…]*$/);
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});
