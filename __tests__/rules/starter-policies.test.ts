import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { briefly, gate } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';
import { STARTER_CASES } from './starter-cases.ts';

const ROOT = join(import.meta.dirname, '../..');
const STARTERS = join(ROOT, 'examples/policies');

describe('the starter policies', () => {
  it('all have cases', () => {
    expect(
      Object.keys(STARTER_CASES)
        .map((name) => `${name}.yaml`)
        .sort(),
    ).toEqual(readdirSync(STARTERS).sort());
  });

  it.each(Object.entries(STARTER_CASES))('%s refuses what it should, on its field', async (name, { pass, fail }) => {
    const objects = [...pass, ...fail.map(([object]) => object)];
    const named = objects.map((object, index) => ({
      ...object,
      metadata: { ...object.metadata, name: `case-${index}` },
    }));
    const files = {
      'policies/starter.yaml': readFileSync(join(STARTERS, `${name}.yaml`), 'utf8'),
      'app.yaml': named.map((object) => stringify(object)).join('---\n'),
    };
    const { outcome } = await gate(files, { paths: 'app.yaml', policies: 'policies' });
    const found = outcome.diagnostics.filter(
      ({ rule, severity }) => rule.startsWith('policy/') || severity === 'error',
    );
    expect(found.map(({ rule, object, path }) => `${rule} ${object.match(/case-\d+/)} ${path}`)).toEqual(
      fail.map(([, path], index) => `policy/${name} case-${pass.length + index} ${path}`),
    );
  });

  it.each([
    'stringData:\n  key: ENC[AES256_GCM,data:abcd,iv:abcd,tag:abcd,type:str]\nsops: {mac: a, version: 3.8.1}\n',
    `stringData:\n  key: $\{PASSWORD}\n`,
  ])('do not take a value that is filled in at deployment for plain text (%#)', async (body) => {
    const files = {
      'policies/starter.yaml': readFileSync(join(STARTERS, 'no-plain-text-secrets.yaml'), 'utf8'),
      'app.yaml': `apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n${body}`,
    };
    const { outcome } = await gate(files, { paths: 'app.yaml', policies: 'policies' });
    expect(briefly(outcome).filter((line) => line.includes('policy/'))).toEqual([
      'app.yaml:2 notice policy/not-checked',
    ]);
  });
});

describe("the manual's first rule", () => {
  const page = readFileSync(join(ROOT, 'docs/policies.md'), 'utf8');
  const [policy, config, template, printed, lowered, binding] = [...page.matchAll(/^```\w*\n(.*?)^```/gms)].map(
    ([, text]) => text,
  );
  const files = {
    'policies/team-label.yaml': policy,
    '.manifest-gate.yaml': config,
    'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.4.0\n',
    'web/templates/deployment.yaml': template,
  };

  itWithTools('helm')('annotates the labels of a Helm template, as the page shows', async () => {
    const { outcome } = await gate(files);
    expect(
      outcome.diagnostics.map(
        ({ location: { file, line, column }, severity, rule, message }) =>
          `${file}:${line}:${column}: ${severity}[${rule}]: ${message}\n`,
      ),
    ).toEqual([printed]);
    expect(template.split('\n')[outcome.diagnostics[0].location.line - 1]).toBe('  labels:');
  });

  itWithTools('helm').each([
    ['passes with the label', '  labels:\n    team: shop\n'],
    ['is silenced by a comment', '  # manifest-gate: ignore policy/team-label -- reason\n  labels:\n'],
  ])('%s', async (_, labels) => {
    const { outcome } = await gate({
      ...files,
      'web/templates/deployment.yaml': template.replace('  labels:\n', labels),
    });
    expect(briefly(outcome)).toEqual([]);
  });

  itWithTools('helm')('can be bound, and made a warning', async () => {
    const edits = { '.manifest-gate.yaml': config + lowered, 'policies/team-label.yaml': `${policy}---\n${binding}` };
    const { outcome } = await gate({ ...files, ...edits });
    expect(briefly(outcome)).toEqual(['web/templates/deployment.yaml:5 warning policy/team-label']);
  });
});
