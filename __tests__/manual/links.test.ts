import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { pagesIn, tokensOf, writtenPages } from '../support/manual.ts';
import { repositoryRoot } from '../support/workspace.ts';

/** As GitHub makes them, with a number after a heading that repeats. */
function anchorsOf(page) {
  const slugs = tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

function resolves(page, href) {
  const [path, anchor] = href.split('#');
  const file = path ? join(dirname(page), decodeURI(path)) : page;
  return existsSync(join(repositoryRoot, file)) && (anchor === undefined || anchorsOf(file).includes(anchor));
}

const localLinksOf = (page) =>
  [...tokensOf(page, 'link'), ...tokensOf(page, 'image')]
    .map(({ href }) => href)
    .filter((href) => !/^[a-z]+:/.test(href));

test('every link and anchor within the repository resolves', () => {
  const pages = [...writtenPages, ...pagesIn('docs/rules', { recursive: true })];
  const links = pages.flatMap((page) => localLinksOf(page).map((href) => [page, href]));
  expect(links).toContainEqual(['docs/kubeconform.md', '#skipping-kinds']);
  expect(links.filter(([page, href]) => !resolves(page, href)).map((link) => link.join(': '))).toEqual([]);
});

test('a missing page or heading would be found', () => {
  const hrefs = ['docs/cli.md#exit-codes', 'docs/cli.md#exit-code', 'docs/clj.md', '#limit'];
  expect(hrefs.map((href) => resolves('README.md', href))).toEqual([true, false, false, false]);
});

test("the README's table has every page", () => {
  const rows = tokensOf('README.md', 'table').at(-1).raw;
  expect(pagesIn('docs').filter((page) => !rows.includes(`](${page})`))).toEqual([]);
});
