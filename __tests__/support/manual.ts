import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Marked } from 'marked';
import { runCli } from '../../src/cli/cli.ts';
import { hostIn, repositoryRoot } from './workspace.ts';

const markdown = new Marked();
const parsed = new Map();

export function pagesIn(directory, { recursive = false } = {}) {
  const names = readdirSync(join(repositoryRoot, directory), { recursive });
  return names.filter((name) => name.endsWith('.md')).map((name) => join(directory, name));
}

/** All but the rules' pages, whose examples are the rules' own test cases. */
export const writtenPages = [...pagesIn('.'), ...pagesIn('docs')];

/** A page's tokens of one type, at any depth. */
export function tokensOf(page, type) {
  if (!parsed.has(page)) {
    const tokens = [];
    markdown.walkTokens(markdown.lexer(readFileSync(join(repositoryRoot, page), 'utf8')), (token) => {
      tokens.push(token);
    });
    parsed.set(page, tokens);
  }
  return parsed.get(page).filter((token) => token.type === type);
}

export function blocksOf(page, language) {
  return tokensOf(page, 'code').flatMap(({ lang, text }) => (lang === language ? [`${text}\n`] : []));
}

/** Runs the command line from its sources, with both streams in `output`. */
export async function gateIn(cwd, args, stdin = '') {
  let output = '';
  const stream = {
    colour: false,
    write: async (text) => {
      output += text;
    },
  };
  const code = await runCli(args, { host: hostIn(cwd, { stdin }), stdout: stream, stderr: stream });
  return { code, output };
}
