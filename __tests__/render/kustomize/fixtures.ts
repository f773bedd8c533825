import { execFile } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { resolveOptions } from '../../../src/run/options/options.ts';
import { run } from '../../../src/run/run.ts';
import { readDocuments } from '../../../src/yaml/read.ts';
import { commitAll, hostIn, NO_NETWORK, workspace, writeFiles } from '../../support/workspace.ts';

export const deployment = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - {name: web, image: nginx}
`;

export const patchFor = (name) =>
  `apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: ${name}\nspec:\n  replicas: 2\n`;

export const base = { 'base/kustomization.yaml': 'resources:\n  - web.yaml\n', 'base/web.yaml': deployment };

export function withLinks(files, links) {
  const directory = workspace(files);
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(directory, link));
  return directory;
}

/** A chart's files. It prints a Service and a Deployment. */
export const webChart = {
  'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'values.yaml': 'replicas: 1\nport: 80\n',
  'templates/web.yaml': `${deployment}  replicas: {{ .Values.replicas }}\n`,
  'templates/service.yaml':
    'apiVersion: v1\nkind: Service\nmetadata:\n  name: web\nspec:\n  selector: {app: web}\n  ports:\n    - port: {{ .Values.port }}\n',
};

export const objectsOf = ({ targets }, name) =>
  targets.find((target) => target.name === name).resources.map(({ written }) => written);

/** What the real program makes of a directory, in a copy of the files, with nothing but loopback to reach. */
export async function realBuild(kustomize, files, directory, ...flags) {
  const env = { PATH: process.env.PATH, HOME: workspace(), ...NO_NETWORK };
  const { stdout } = await promisify(execFile)(kustomize, ['build', directory, ...flags], {
    cwd: workspace(files),
    env,
  });
  return readDocuments('', stdout).map(({ value }) => value);
}

/** The targets that a check leaves out, since the change cannot affect them. */
export async function unchangedBy(before, after) {
  const host = hostIn(workspace(before));
  commitAll(host.cwd);
  writeFiles(host.cwd, after);
  const { outcome } = await run(await resolveOptions({ base: 'HEAD' }, host), host, { maySkipUnchanged: true });
  return outcome.change.unchanged;
}
