import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { standaloneDetails } from '../../src/format/findings.ts';
import { formatSarif } from '../../src/format/sarif.ts';
import { allRules } from '../../src/rules/index.ts';
import { sha256 } from '../../src/trees/paths.ts';
import { configMap, gate } from '../support/gate.ts';

it('leaves no relative link in any rule, and names only pages that exist', () => {
  const text = allRules.map(standaloneDetails).join('\n');
  expect(text.match(/\]\((?!https:)[^)]*\.md.*/g)).toBeNull();
  const pages = text.match(/(?<=`)docs\/\S+\.md(?=`)/g) ?? [];
  expect(pages).toContain('docs/policies.md');
  expect(pages.filter((page) => !existsSync(new URL(`../../${page}`, import.meta.url)))).toEqual([]);
});

it('names the page in a SARIF report', async () => {
  const { outcome } = await gate({ 'a.yaml': configMap(`\${NAME}`) });
  const [rule] = JSON.parse(formatSarif(outcome, (file) => file, sha256)).runs[0].tool.driver.rules;
  expect(rule.help.markdown).toContain('Placeholders (`docs/targets.md` in the manifest-gate package)');
});
