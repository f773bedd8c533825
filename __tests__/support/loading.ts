import { VERIFIED_MINOR } from '../../src/kube/versions.ts';
import { loadProject } from '../../src/run/run.ts';
import { hostIn, workspace } from './workspace.ts';

export const configMap = (name, namespace) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${namespace ? `  namespace: ${namespace}\n` : ''}`;

/** A manifest at each path, no two defining the same object. */
export const manifestsAt = (...files) => Object.fromEntries(files.map((file, index) => [file, configMap(`c${index}`)]));

export function loadIn(cwd, { stdin, ...selection } = {}) {
  return loadProject(
    { paths: ['.'], exclude: [], targets: [], allowEmpty: false, minor: VERIFIED_MINOR, ...selection },
    hostIn(cwd, { stdin }),
  );
}

export const load = (files, selection) => loadIn(workspace(files), selection);

export const filesOf = ({ targets }) => [...new Set(targets.flatMap(({ files }) => files))].sort();

export const targetsOf = ({ targets }) => Object.fromEntries(targets.map(({ name, files }) => [name, files]));

/** `file:line rule`, or `file rule` for a finding about a whole file. */
export function findingsOf({ findings, sources }) {
  return findings.map(({ rule, at: { file, span } }) =>
    span ? `${file}:${sources.get(file).slice(0, span.start).split('\n').length} ${rule}` : `${file} ${rule}`,
  );
}
