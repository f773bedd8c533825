import fc from 'fast-check';
import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { formatMarkdown, formatMarkdownFailure } from '../../src/format/markdown.ts';
import { diagnostic } from '../support/diagnostics.ts';

function outcome(fields = {}) {
  const summary = { files: 1, objects: 1, unchecked: 0, skipped: 0, ignored: 0, errors: 1, warnings: 0, notices: 0 };
  const lists = { diagnostics: [], targets: [], skipped: [], unchecked: [] };
  return { passed: false, kubernetesVersion: '1.34', summary, ...lists, ...fields };
}

const linkTo = ({ file, line }) => `https://example.com/${file}#L${line}`;
const format = (fields, options = {}) => formatMarkdown(outcome(fields), { maxBytes: 1e6, linkTo, ...options });
const ENTITIES = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#39;': "'", '&amp;': '&' };
const textOf = (html) => html.replace(/<[^>]*>/g, '').replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity);
const tagsOf = (html) => html.match(/<(?!\/?span>)\/?\w+/g);

describe('formatMarkdown', () => {
  it('has the verdict, findings by file with errors first, what was not checked, and the bundles', () => {
    const targets = [
      { name: 'dev', type: 'plain', bundle: 'dev/bundle.yaml', sha256: 'abc', objects: [{}, {}] },
      { name: 'prod', type: 'plain', withheld: 'it has 1 error' },
    ];
    const markdown = format(
      {
        diagnostics: [
          diagnostic({ severity: 'notice' }),
          diagnostic({ file: 'b.yaml', line: 2, severity: 'warning' }),
          diagnostic({ file: 'b.yaml', line: 8, object: 'Pod web', path: 'spec.x' }),
        ],
        unchecked: [{ subject: 'example.com/v1 Widget', reason: 'no schema', objects: 3 }],
        skipped: [{ file: 'compose.yaml', reason: 'not a manifest' }],
        summary: { files: 1, objects: 4, unchecked: 3, skipped: 1, errors: 1, warnings: 1, notices: 1 },
      },
      { bundle: { order: 'safe', targets }, notes: ['Mind this.'] },
    );
    expect(markdown).toMatchInlineSnapshot(`
      "## ❌ Failed: 1 error, 1 warning, 1 notice

      4 objects (1 file, Kubernetes 1.34); 3 objects not checked, 1 other file skipped.

      ### Findings

      #### <code>b.yaml</code>

      | Line | Severity | Finding | Rule |
      | --- | --- | --- | --- |
      | [2](https://example.com/b.yaml#L2) | ⚠️&nbsp;warning | <b>wrong</b><br>Fix it. | <code>schema/a</code> |
      | [8](https://example.com/b.yaml#L8) | ❌&nbsp;error | <code>Pod web</code> <code>spec.x</code><br><b>wrong</b><br>Fix it. | <code>schema/a</code> |

      <details><summary>1 notice</summary>

      | Where | Notice | Rule |
      | --- | --- | --- |
      | [<code>a.yaml:1</code>](https://example.com/a.yaml#L1) | <b>wrong</b><br>Fix it. | <code>schema/a</code> |

      </details>

      <details><summary>Not checked: 3 objects</summary>

      | What | Objects | Why |
      | --- | --- | --- |
      | <code>example.com/v1 Widget</code> | 3 | no schema |

      </details>

      <details><summary>1 file skipped</summary>

      | File | Why |
      | --- | --- |
      | <code>compose.yaml</code> | not a manifest |

      </details>

      <details><summary>1 bundle, and 1 target with none</summary>

      In \`safe\` order. \`index.json\` lists every target.

      | Target | Type | Bundle | Objects | SHA-256 |
      | --- | --- | --- | --- | --- |
      | <code>dev</code> | plain | <code>dev/bundle.yaml</code> | 2 | <code>abc</code> |
      | <code>prod</code> | plain | No bundle: it has 1 error |  |  |

      </details>

      > **Note:** Mind this.
      "
    `);
  });

  it('is only the verdict and its scope where there is nothing to tell', () => {
    expect(format({ passed: true })).toMatch(/^## ✅ Passed.*\n\n1 object .*\n$/);
  });

  it('keeps a link whole whatever its address holds', () => {
    const html = marked.parse(format({ diagnostics: [diagnostic({ file: 'a) b|<c>.yaml' })] }));
    expect(html).toContain('href="https://example.com/a%29%20b%7C%3Cc%3E.yaml#L1"');
  });

  it("renders users' text as that text, and as nothing else", () => {
    const render = (text) => {
      const related = [{ location: diagnostic({ file: text }).location, message: text }];
      const fields = {
        diagnostics: [diagnostic({ file: text, message: text, help: text, object: text, path: text, related })],
        unchecked: [{ subject: text, reason: text, objects: 0 }],
        skipped: [{ file: text, reason: text }],
      };
      const bundle = { order: 'safe', targets: [{ name: text, type: 'plain', withheld: text }] };
      return marked.parse(
        format(fields, { linkTo: undefined, bundle, notes: [text] }) + formatMarkdownFailure('x', text),
      );
    };
    const pieces = [
      ...'\\`*_[]()<>&|~$#!@:- a',
      '**',
      '<img src=x>',
      '</code>',
      '<!--',
      '&lt;',
      '[a](b)',
      '\r',
      '\r\r# ',
    ];
    const addresses = ['https://example.com', 'www.example.com', 'a@example.com'];
    const text = fc.array(fc.constantFrom(...pieces, ...addresses), { maxLength: 8 }).map((parts) => parts.join(''));
    const plain = render('PLAIN');
    const squeezed = (words) => words.replace(/\s+/g, '');
    fc.assert(
      fc.property(text, (words) => {
        fc.pre(words.trim() !== '');
        const html = render(words);
        expect(tagsOf(html)).toEqual(tagsOf(plain));
        expect(squeezed(textOf(html))).toBe(squeezed(textOf(plain).replaceAll('PLAIN', () => words)));
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('cuts to its limit in bytes, keeps errors and every section, and counts what it left out', () => {
    const indexes = Array.from({ length: 500 }, (_, index) => index);
    const fields = {
      diagnostics: [
        ...indexes.map((index) => diagnostic({ file: `${index}.yaml`, severity: 'warning', message: '語'.repeat(50) })),
        diagnostic({ file: 'z.yaml', message: 'the only error' }),
      ],
      unchecked: indexes.map((index) => ({ subject: `kind ${index}`, reason: 'no schema', objects: 1 })),
      skipped: indexes.map((index) => ({ file: `${index}.json`, reason: 'not a manifest' })),
    };
    for (const maxBytes of [4000, 20_000, 65_000]) {
      const markdown = format(fields, { maxBytes });
      expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes);
      expect(Buffer.byteLength(markdown)).toBeGreaterThan(maxBytes - 1000);
      expect(markdown).toContain('the only error');
      expect(markdown).toContain(`leaves out ${501 - markdown.match(/schema\/a/g).length} findings`);
      expect(markdown.match(/This table is truncated/g)).toHaveLength(2);
    }
  });

  it('does not let one huge message take all the room', () => {
    const diagnostics = [diagnostic({ message: 'x'.repeat(2e6) }), diagnostic({ message: 'second' })];
    expect(format({ diagnostics })).toContain('second');
  });
});
