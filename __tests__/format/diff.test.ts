import fc from 'fast-check';
import { marked } from 'marked';
import { expect, it } from 'vitest';
import { editsBetween } from '../../src/change/diff/compare.ts';
import { fieldDiffOf } from '../../src/change/diff/lines.ts';
import { describeEffects, formatDiffMarkdown, formatDiffText } from '../../src/format/diff.ts';
import { formatJson } from '../../src/format/json.ts';
import { isSameJson } from '../../src/model/json.ts';
import { builtinSchema } from '../../src/schema/builtin-schemas.ts';
import { judgeChange } from '../support/change.ts';
import { object } from '../support/flux-objects.ts';

const seeded = { seed: 18, numRuns: 300 };
const key = fc.constantFrom(
  'spec',
  'name',
  'image',
  'rules',
  'data',
  'env',
  'value',
  'containers',
  'labels',
  '__proto__',
);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, true, 0, 1, '', '1', 'a', 'b', 'a\nb', 'a\nb\n'),
    fc.array(tie('json'), { maxLength: 3 }),
    fc.dictionary(key, tie('json'), { maxKeys: 3 }),
  ),
}));
const diffWith = (entries, effects = []) => ({
  effects,
  entries,
  totals: { added: 0, changed: entries.length, removed: 0, moved: 0 },
  folded: {},
  notCompared: [],
});
const entryWith = (text, lines) => ({
  action: 'changed',
  places: [{ object: text, target: text }],
  fields: [{ path: text, type: 'changed', lines }],
});

it('finds an edit between any two values just if they differ, and shows it', () => {
  const pod = { builtin: builtinSchema('core-v1.Pod') };
  fc.assert(
    fc.property(json, json, (before, after) => {
      const edits = editsBetween(before, after, {});
      expect(edits.length === 0).toBe(isSameJson(before, after));
      for (const edit of [...edits, ...editsBetween(before, after, pod)])
        expect(fieldDiffOf(edit).lines).not.toEqual([]);
      expect(editsBetween(before, JSON.parse(JSON.stringify(before)), pod)).toEqual([]);
    }),
    seeded,
  );
});

it("shows no Secret's value in any format, whatever shape the objects have", async () => {
  const kinds = ['v1 Service', 'apps/v1 Deployment', 'rbac.authorization.k8s.io/v1 Role', 'example.com/v1 Widget'];
  const tree = (seed) => ({
    'k8s/all.yaml': fc
      .sample(fc.tuple(json, key), { seed, numRuns: 60 })
      .map(([value, field], index) => {
        const hush = `Hush${seed}x${index}`;
        const hidden = JSON.parse(JSON.stringify(value).replace(/"a|"b/g, `"${hush}`));
        const [apiVersion, kind] = kinds[index % kinds.length].split(' ');
        return (
          object('v1', 'Secret', `s${index}`, {
            stringData: { plain: hush, odd: [hidden] },
            data: JSON.stringify(hidden),
          }) + object(apiVersion, kind, `o${index}`, { [field]: value, copy: `see ${hush}` })
        );
      })
      .join(''),
  });
  const outcome = await judgeChange(tree(1), tree(2), { offline: true });
  const { diff } = outcome.change;
  expect(diff.totals.changed).toBe(120);
  const report = JSON.stringify(JSON.parse(formatJson(outcome)).change);
  for (const text of [formatDiffText(diff, true), formatDiffMarkdown(diff, 1_000_000), report]) {
    expect(text).toContain('(hidden)');
    expect(text).not.toContain('Hush');
  }
});

it("keeps users' text as text, and Markdown within its room", () => {
  const piece = fc.constantFrom('```', '````', '\n', '\r', '::error::', '##[error]', '\u001b[2J', '<b>', ' ', 'é');
  const text = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, fc.nat(600), (one, room) => {
      const diff = diffWith(
        [1, 2].map(() => entryWith(one, [` ${one}`, `+${one}`])),
        [{ type: 'image', message: one }],
      );
      expect(formatDiffText(diff, false)).not.toMatch(/^\s*::|##\[|(?!\n)\p{Cc}/mu);
      const blocks = marked.lexer(formatDiffMarkdown(diff, 10_000)).filter(({ type }) => type !== 'space');
      expect(blocks.map(({ lang }) => lang)).toEqual(['diff', 'diff']);
      expect(formatDiffMarkdown(diff, 10_000)).not.toMatch(/^\s*::|##\[/m);
      expect(Buffer.byteLength(formatDiffMarkdown(diff, room))).toBeLessThanOrEqual(room);
    }),
    seeded,
  );
});

it('cuts a long entry before it leaves out others, and says what it leaves out', () => {
  const diff = diffWith([entryWith('long', Array(500).fill('+line')), entryWith('short', ['+line'])]);
  expect(formatDiffMarkdown(diff, 2000)).toMatch(/# 422 more lines.*short/s);
  expect(formatDiffMarkdown(diff, 300)).toMatch(/short.*it leaves out 1 of 2 entries/s);
});

it('gives each sort of effect a line before any gets a second', () => {
  const effects = ['access a', 'access b', 'access c', 'image d'].map((message) => ({
    type: message.split(' ')[0],
    message,
  }));
  expect(describeEffects(diffWith([], effects), 3)).toEqual(['access a', 'image d', 'and 2 more']);
});

it('colours only on request', () => {
  expect(formatDiffText(diffWith([entryWith('a', ['+b'])]), true)).toContain('\u001b[32m+   b\u001b[0m');
});
