import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { runCase } from '../../scripts/generate/run-case.ts';
import { OBJECT_FILTERS, PROJECT_FILTERS, TARGET_FILTERS, UPDATE_FILTERS } from '../../src/verdict/filters.ts';
import { configMap } from '../support/gate.ts';
import { caseNames, readCase, rulesWithCases } from '../support/rule-cases.ts';
import { itWithTools } from '../support/tools.ts';

const LISTS = [OBJECT_FILTERS, UPDATE_FILTERS, TARGET_FILTERS, PROJECT_FILTERS];
const DIGEST = /^[0-9a-f]{40}$/;

const digestOf = (text) => (DIGEST.test(text) ? text : createHash('sha1').update(text).digest('hex'));

/** A digest has no word left to read, and still equals another exactly where the texts were equal. */
function reword(findings) {
  for (const finding of findings) {
    Object.assign(finding, { message: digestOf(finding.message), help: digestOf(finding.help) });
    for (const other of finding.related ?? []) other.message = digestOf(other.message);
  }
  return findings;
}

function decisionsOf({ passed, summary, diagnostics, older = [], unchecked }) {
  const withoutProse = ({ message, help, related, ...rest }) => ({
    ...rest,
    related: related.map(({ location }) => location),
  });
  return { passed, summary, unchecked, diagnostics: diagnostics.map(withoutProse), older: older.map(withoutProse) };
}

/** Judges the files twice, the second time with one more filter at the head of each list, and returns the outcome. */
async function judgeWithAndWithoutWords(files) {
  const outcome = await runCase(files);
  for (const list of LISTS) list.unshift(reword);
  const reworded = await runCase(files).finally(() => {
    for (const list of LISTS) list.shift();
  });
  expect(reworded.diagnostics.filter(({ message }) => DIGEST.test(message))).not.toEqual([]);
  expect(decisionsOf(reworded)).toEqual(decisionsOf(outcome));
  return outcome;
}

/** The examples of all rules as one project, each in a directory of its own. */
function examples(isWanted) {
  return rulesWithCases().flatMap((rule) =>
    caseNames(rule)
      .filter((name) => isWanted(rule, name))
      .flatMap((name) =>
        readCase(rule, name).files.map(({ file, text }) => ({
          file: file.replace(/^(before\/)?/, `$1${rule}/${name}/`),
          text: text.replace(/^# kubernetes-version:/m, '#'),
        })),
      ),
  );
}

it('decides the same about objects and targets when no finding has words', async () => {
  const { diagnostics } = await judgeWithAndWithoutWords(examples((_, name) => name === 'fail.yaml'));
  expect(new Set(diagnostics.map(({ rule }) => rule)).size).toBeGreaterThan(100);
});

it('decides the same about updates and older findings when no finding has words', async () => {
  const unchanged = ['before/old.yaml', 'old.yaml'].map((file) => ({ file, text: configMap('Old') }));
  const changes = examples((rule, name) => rule.startsWith('update/') && ['fail', 'invalid-anyway'].includes(name));
  const { diagnostics, older } = await judgeWithAndWithoutWords([...unchanged, ...changes]);
  expect(diagnostics.map(({ rule }) => rule)).toContain('update/immutable-field');
  expect(older.map(({ rule }) => rule)).toContain('builtin/invalid-name');
});

const pod = (rest) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers:\n    - name: a\n      image: a:1\n${rest}`;

it('drops the same consequences of a misspelt key when no finding has words', async () => {
  const { diagnostics } = await judgeWithAndWithoutWords([
    { file: 'pod.yaml', text: pod('').replace('image', 'imgae') },
  ]);
  expect(diagnostics.map(({ rule }) => rule)).toEqual(['schema/unknown-field']);
});

it('excuses the same findings that rest on a placeholder when no finding has words', async () => {
  const text = pod('      securityContext:\n        privileged: true\n        allowPrivilegeEscalation: $FLAG\n')
    .concat('      ports: [{containerPort: $PORT}]\n')
    .replace(/\$(\w+)/g, (_, name) => `"$\{${name}}"`);
  const { passed, diagnostics } = await judgeWithAndWithoutWords([{ file: 'pod.yaml', text }]);
  expect(diagnostics.map(({ rule }) => rule)).toContain('gate/unresolved-placeholder');
  expect(passed).toBe(true);
});

itWithTools('helm')('traces findings through a chart to the same lines when they have no words', async () => {
  const { diagnostics } = await judgeWithAndWithoutWords([
    { file: 'web/Chart.yaml', text: 'apiVersion: v2\nname: web\nversion: 1.0.0\n' },
    { file: 'web/values.yaml', text: 'tty: true\nstdin: maybe\n' },
    {
      file: 'web/templates/pod.yaml',
      text: pod('      tty: {{ quote .Values.tty }}\n      stdin: {{ .Values.stdin }}\n'),
    },
  ]);
  expect(diagnostics.map(({ location }) => location.file)).toEqual(['web/templates/pod.yaml', 'web/values.yaml']);
});
