import { cpSync, linkSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { configMap } from '../support/gate.ts';
import { gateIn } from '../support/manual.ts';
import { commitAll, workspace, writeFiles } from '../support/workspace.ts';

export const STORED = fileURLToPath(new URL('v1', import.meta.url));

/** The stored project as a change, whose base has other objects and one ignore comment fewer. */
export function storedProject() {
  const cwd = workspace();
  const copy = () => cpSync(join(STORED, 'project'), cwd, { recursive: true });
  copy();
  const ignores = readFileSync(join(cwd, 'plain/ignores.yaml'), 'utf8');
  writeFiles(cwd, {
    'plain/ignores.yaml': ignores.replace('# manifest-gate: ignore yaml/*', '#').replace('size: large', 'size: huge'),
    'plain/gone.yaml': configMap('gone'),
    'faulty/objects.yaml': '',
    'faulty/linked.yaml': '',
  });
  commitAll(cwd);
  rmSync(join(cwd, 'plain/gone.yaml'));
  copy();
  return cwd;
}

export async function jsonOf(cwd, line) {
  return JSON.parse((await gateIn(cwd, line.split(' '))).output);
}

/** Each output is stored under its name. */
export const RUNS = {
  'report.json': (cwd) => jsonOf(cwd, 'check --format json --shard 1/1'),
  'report-fixed.json': (cwd) => {
    // A file with another hard link is not written.
    linkSync(join(cwd, 'faulty/linked.yaml'), join(cwd, 'linked.txt'));
    return jsonOf(cwd, 'check --format json --fix');
  },
  'targets.json': (cwd) => jsonOf(cwd, 'targets --format json'),
  'rules.json': async (cwd) => {
    const { rules, ...rest } = await jsonOf(cwd, 'rules --format json');
    return { ...rest, rules: rules.filter(({ id }) => id === 'schema/wrong-type') };
  },
  'explain.json': (cwd) => jsonOf(cwd, 'explain builtin/invalid-lease --format json'),
  'index.json': async (cwd) => {
    await gateIn(cwd, ['bundle', '--out', 'out']);
    return JSON.parse(readFileSync(join(cwd, 'out/index.json'), 'utf8'));
  },
};
