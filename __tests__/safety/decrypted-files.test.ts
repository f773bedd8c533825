import { expect, it } from 'vitest';
import { chart } from '../render/helm/charts.ts';
import { gateIn } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';
import { commitAll, workspace, writeFiles } from '../support/workspace.ts';

const CIPHERTEXT = '"ENC[AES256_GCM,data:aa=,iv:aa=,tag:aa==,type:str]"';
const PLAIN = 'HUSH1234';

/** The key `dat` is misspelt, so its line has a finding with a fix. */
const faulty = (name, value) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\ndat: {a: ${value}}\n`;

/** Commits the files with a ciphertext, and then writes them again with the plain value. */
function decryptedInPlace(filesWith) {
  const root = workspace(filesWith(CIPHERTEXT));
  commitAll(root);
  writeFiles(root, filesWith(PLAIN));
  return root;
}

function expectNothingShown(diagnostics) {
  expect(diagnostics.length).toBeGreaterThan(0);
  expect(JSON.stringify(diagnostics)).not.toContain(PLAIN);
  expect(diagnostics.filter(({ excerpt, rendered, fix }) => excerpt.length > 0 || rendered || fix)).toEqual([]);
}

it.each([
  ['.', 1],
  ['k8s', 1],
  ['.', 120],
])('hides the lines of a decrypted file, run from %s beside %i other files', async (directory, others) => {
  const plain = Array.from({ length: others }, (_, index) => [`k8s/b${index}.yaml`, faulty(`b${index}`, 'open')]);
  const root = decryptedInPlace((value) => ({ 'k8s/[a].yaml': faulty('a', value), ...Object.fromEntries(plain) }));
  const { diagnostics } = (await gateIn(`${root}/${directory}`)).outcome;
  expectNothingShown(diagnostics.filter(({ location }) => location.file.endsWith('[a].yaml')));
  expect(diagnostics.filter(({ excerpt, fix }) => excerpt.length > 0 && fix)).toHaveLength(others);
});

it('shows the lines of a file that is still encrypted', async () => {
  const root = workspace({ 'a.yaml': faulty('a', CIPHERTEXT) });
  commitAll(root);
  expect(JSON.stringify((await gateIn(root)).outcome.diagnostics.map(({ excerpt }) => excerpt))).toContain('dat:');
});

itWithTools('helm')('hides what a chart makes of decrypted values', async () => {
  const root = decryptedInPlace((value) => ({
    ...chart('web'),
    'web/values.yaml': `a: ${value}\n`,
    'web/templates/a.yaml': faulty('a', ' {{ .Values.a }} '),
  }));
  expectNothingShown((await gateIn(root)).outcome.diagnostics);
});

itWithTools('kustomize')('hides what a kustomization makes of a decrypted patch', async () => {
  const root = decryptedInPlace((value) => ({
    'app/kustomization.yaml': 'resources: [a.yaml]\npatches: [{path: patch.yaml}]\n',
    'app/a.yaml': faulty('a', 'open'),
    'app/patch.yaml': faulty('a', value),
  }));
  expectNothingShown((await gateIn(root)).outcome.diagnostics);
});
