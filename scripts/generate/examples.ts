import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import type { ExampleFile, Examples } from '../../src/cli/commands/rules.ts';
import type { Diagnostic } from '../../src/model/outcome.ts';
import type { RuleInfo } from '../../src/model/rule.ts';
import { compareText } from '../../src/model/wording.ts';
import { runCase } from './run-case.ts';

const EXPECTATION = /\s*# expect:.*$/;

/** The cases that each rule is tested with, by its id. A rule with none is left out. */
export async function readExamples(rules: readonly RuleInfo[], cases: string): Promise<Record<string, Examples>> {
  const byRule: Record<string, Examples> = {};
  for (const { id } of rules) {
    const directory = resolve(cases, id);
    if (!existsSync(directory)) continue;
    byRule[id] = { fail: await readCase(directory, 'fail'), pass: await readCase(directory, 'pass') };
  }
  return byRule;
}

/** A case is the file `NAME.yaml`, or all that the directory `NAME` holds. */
async function readCase(directory: string, name: string): Promise<ExampleFile[]> {
  const single = `${name}.yaml`;
  if (existsSync(join(directory, single))) return annotateFiles(directory, [single]);
  const root = join(directory, name);
  return existsSync(root) ? annotateFiles(root, await filesIn(root)) : [];
}

async function filesIn(root: string): Promise<string[]> {
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort(compareText);
}

async function annotateFiles(cwd: string, names: readonly string[]): Promise<ExampleFile[]> {
  const files = await Promise.all(names.map(async (file) => ({ file, text: await readFile(join(cwd, file), 'utf8') })));
  const { diagnostics } = await runCase(files);
  return files.map((file) => annotate(file, diagnostics));
}

/** Puts what the gate says in the place of what the test expects. */
function annotate({ file, text }: ExampleFile, diagnostics: readonly Diagnostic[]): ExampleFile {
  const lines = text.split('\n').map((line, index) => {
    const found = diagnostics.filter(({ location }) => location.file === file && location.line === index + 1);
    return line.replace(EXPECTATION, () => found.map(({ severity, message }) => ` # ${severity}: ${message}`).join(''));
  });
  return { file, text: lines.join('\n') };
}
