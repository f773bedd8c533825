import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { formatMarkdown } from '../../src/format/markdown.ts';

function format(text, amount, maxBytes) {
  const location = { file: text, line: 1, column: 1, endColumn: 2, precision: 'exact' };
  const several = (item) => Array.from({ length: amount }, () => structuredClone(item));
  const objects = several(text);
  const target = { name: text, status: 'changed', formerly: [text], added: objects, changed: [], removed: objects };
  const change = {
    commit: 'abc',
    trust: 'head',
    unchecked: [],
    targets: several(target),
    diff: {
      effects: several({ type: 'image', message: text }),
      entries: several({ action: 'removed', places: [{ object: text, target: text }], fields: [], note: text }),
      totals: { added: 0, changed: 0, removed: amount, moved: 0 },
      folded: {},
      notCompared: several({ subject: text, reason: text }),
    },
    weakenings: several({ message: text, location }),
  };
  const older = several({ rule: 'schema/a', severity: 'error', message: text, location });
  const summary = { files: 1, objects: 1, unchecked: 0, skipped: 0, ignored: 0, errors: 0, warnings: 0, notices: 0 };
  const lists = { diagnostics: [], targets: [], skipped: [], unchecked: [] };
  return formatMarkdown({ passed: true, kubernetesVersion: '1.34', summary, ...lists, older, change }, { maxBytes });
}

describe('a change in Markdown', () => {
  it("takes no markup from users' text", () => {
    const tags = (text) => marked.parse(format(text, 1, 1e6)).match(/<\/?\w+/g);
    expect(tags('</details><img src=x> | [a](b)\n# `c`')).toEqual(tags('plain'));
  });

  it('is cut to fit, and says so for each list', () => {
    const markdown = format('ConfigMap web', 2000, 64_000);
    expect(Buffer.byteLength(markdown)).toBeLessThan(64_000);
    expect(markdown.match(/This table is truncated/g)).toHaveLength(2);
    expect(markdown).toMatch(/and 1991 more.*All 2000 effects.*more lines.*This diff is truncated/s);
  });
});
