import { describe, expect, it } from 'vitest';
import { runCase } from '../../scripts/generate/run-case.ts';
import { allRules, clusterRules, objectRules, targetRules, updateRules } from '../../src/rules/index.ts';
import { caseNames, readCase, rulesWithCases } from '../support/rule-cases.ts';
import { itWithTools, renderersFor } from '../support/tools.ts';

describe.each(rulesWithCases())('%s', (rule) => {
  for (const name of caseNames(rule)) {
    const { files, expected } = readCase(rule, name);
    itWithTools(...renderersFor(files))(name, async () => {
      const outcome = await runCase(files);
      const found = outcome.diagnostics.map(
        ({ location, rule, reason }) => `${location.file}:${location.line} ${rule} ${reason}`,
      );
      const said = outcome.diagnostics.map(({ location, message }) => `${location.line}: ${message}`).join('\n');
      expect(found.sort(), said).toEqual(expected.sort());

      const own = outcome.diagnostics.filter((diagnostic) => diagnostic.rule === rule.replace('NAME', 'team-label'));
      if (/^fail(\.yaml)?$/.test(name)) expect(own).not.toEqual([]);
      if (/^pass(\.yaml)?$/.test(name)) expect(own).toEqual([]);
      for (const { message, help } of outcome.diagnostics) {
        expect(message).not.toMatch(/undefined|\[object |\.$|\n/);
        expect(help).toMatch(/^\S.*[.?]$/s);
      }
    });
  }
});

describe('the rule list', () => {
  it('has unique ids of the form family/defect', () => {
    const ids = allRules.map(({ id }) => id);
    expect(new Set(ids).size).toBe(ids.length);
    for (const id of ids) expect(id).toMatch(/^[a-z-]+\/([a-z0-9-]+|NAME)$/);
  });

  it('has every rule that a case is filed under', () => {
    expect(allRules.map(({ id }) => id)).toEqual(expect.arrayContaining(rulesWithCases()));
  });

  it.each([...objectRules, ...targetRules, ...clusterRules, ...updateRules].map(({ id }) => id))(
    'has a failing and a passing example of %s',
    (id) => {
      expect(caseNames(id).map((name) => name.replace(/\.yaml$/, ''))).toEqual(
        expect.arrayContaining(['fail', 'pass']),
      );
    },
  );
});
