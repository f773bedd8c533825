import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runAndFix } from '../../src/run/fix.ts';
import { resolveOptions } from '../../src/run/options/options.ts';
import { configMap, gate, gateIn } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';
import { commitAll, hostIn, workspace, writeFiles } from '../support/workspace.ts';
import { CHART, KUSTOMIZATION, PLAIN } from './project.ts';

const crlf = (text) => text.replaceAll('\n', '\r\n');
const utf16 = (text) => Buffer.from(`\ufeff${crlf(text)}`, 'utf16le');
const FORMS = {
  CRLF: crlf,
  'a byte order mark': (text) => `\ufeff${text}`,
  'no last line break': (text) => text.trimEnd(),
  'UTF-16': utf16,
  'big-endian UTF-16': (text) => utf16(text).swap16(),
};
const NAMES = ['my app', 'caf\u00e9', 'cafe\u0301', '[id] (copy) #1 & 50%', '設定'];

const savedAs = (form, files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [name, form(text)]));
const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

async function findingsIn(files) {
  const { diagnostics } = (await gate(files)).outcome;
  return diagnostics.map(
    ({ location: { file, line, column }, severity, message }) => `${file}:${line}:${column} ${severity} ${message}`,
  );
}

describe('a manifest and the config file', () => {
  const files = { ...PLAIN, 'plain/map.yaml': configMap('a', 'dta: {é: è}\n') };

  it.each(Object.entries(FORMS))('give the same findings with %s, and keep it when fixed', async (_, form) => {
    const expected = await findingsIn(files);
    expect(expected[0]).toMatch(/^plain\/map.yaml:5:1 warning/);
    expect(await findingsIn(savedAs(form, files))).toEqual(expected);

    const host = hostIn(workspace(savedAs(form, files)));
    await runAndFix(await resolveOptions({}, host), host);
    const mended = form(files['plain/web.yaml'].replace('always', 'Always'));
    expect(readFileSync(join(host.cwd, 'plain/web.yaml'))).toEqual(Buffer.from(mended));
  });

  it.each(NAMES)('are found, paired with the base and bundled under %s', async (name) => {
    const file = `${name}/${name}.YAML`;
    const directory = workspace({ [file]: configMap('a', 'immutable: true\ndata: {a: b}\n') });
    commitAll(directory);
    const { index } = (await gateIn(directory, { paths: [name] })).bundle();
    expect(index.targets[0].objects).toHaveLength(1);
    writeFiles(directory, { [file]: configMap('a', 'immutable: true\ndata: {a: c}\n') });
    const { diagnostics } = (await gateIn(directory, { base: 'HEAD' })).outcome;
    expect(diagnostics).toMatchObject([{ rule: expect.stringMatching(/^update\//), location: { file } }]);
  });
});

describeWithTools('a chart and a kustomization', ['helm', 'kustomize'], () => {
  const files = { ...CHART, ...KUSTOMIZATION };

  it.each(['CRLF', 'a byte order mark'])('give the same findings with %s', async (name) => {
    const expected = await findingsIn(files);
    expect(expected).toHaveLength(8);
    expect(await findingsIn(savedAs(FORMS[name], files))).toEqual(expected);
  });

  it('give the same findings under a name with spaces, accents and signs', async () => {
    const folder = NAMES.join(' ');
    expect(await findingsIn(below(folder, files))).toEqual(
      (await findingsIn(files)).map((line) => `${folder}/${line}`),
    );
  });
});
