import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { hostIn, workspace } from './workspace.ts';

/** Runs the whole gate in a directory, with options under their public names. */
export async function gateIn(directory, given = {}) {
  const host = hostIn(directory);
  return run(await resolveOptions(given, host), host);
}

/** Runs the whole gate on files, given by their paths. */
export function gate(files, given = {}) {
  return gateIn(workspace(files), given);
}

/** Each finding as `file:line severity rule`. */
export function briefly(outcome) {
  return outcome.diagnostics.map(
    ({ location, severity, rule }) => `${location.file}:${location.line} ${severity} ${rule}`,
  );
}

export function configMap(name, rest = '') {
  return `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`;
}
