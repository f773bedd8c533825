import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { compareText } from '../src/model/wording.ts';
import { allRules } from '../src/rules/index.ts';
import { actionMetadata } from './generate/action-metadata.ts';
import { configSchema } from './generate/config-schema.ts';
import { readExamples } from './generate/examples.ts';
import { ruleIndex, rulePage } from './generate/rule-pages.ts';
import { fillTables } from './generate/tables.ts';
import { putRenderersOnPath } from './tools.ts';

const RULE_PAGES = 'docs/rules';

putRenderersOnPath();
const rules = allRules.toSorted((left, right) => compareText(left.id, right.id));
const examples = await readExamples(rules, '__tests__/rules/cases');

// The page of a rule that is gone would stay behind.
await rm(RULE_PAGES, { recursive: true, force: true });
await write(join(RULE_PAGES, 'README.md'), ruleIndex(rules));
for (const rule of rules) await write(join(RULE_PAGES, `${rule.id}.md`), rulePage(rule, examples[rule.id]));

await write('src/rules/generated/examples.json', asJson(examples));
await write('config.schema.json', asJson(configSchema()));
await write('action.yml', actionMetadata());

for (const page of [...(await pagesIn('.')), ...(await pagesIn('docs'))]) {
  const text = await readFile(page, 'utf8');
  const filled = fillTables(text, page);
  if (filled !== text) await write(page, filled);
}

async function pagesIn(directory: string): Promise<string[]> {
  return (await readdir(directory)).filter((name) => name.endsWith('.md')).map((name) => join(directory, name));
}

async function write(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

function asJson(value: object): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}
