import type { Diagnostic, Outcome } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import { STDIN } from '../model/resource.ts';
import { decryptedAmong } from '../trees/commit-files.ts';
import type { Host } from '../trees/host.ts';
import type { FileTree } from '../trees/tree.ts';
import { Provenance } from './provenance.ts';

/** Takes the excerpt and the fix from each finding in a file that was decrypted in place, or in what is rendered from one. */
export function withoutDecryptedText(outcome: Outcome, project: Project, tree: FileTree, host: Host): Outcome {
  const { diagnostics, older } = outcome;
  const all = [...diagnostics, ...(older ?? [])];
  if (all.length === 0) return outcome;
  const provenance = new Provenance(project, undefined, tree, host);
  const named = new Set(all.flatMap(({ targets }) => targets));
  const inputs = project.targets
    .filter(({ name }) => named.has(name))
    .map((target) => ({ name: target.name, files: provenance.renderInputsOf(target) }));
  const files = new Set([...all.map(({ location }) => location.file), ...inputs.flatMap(({ files }) => files)]);
  files.delete(STDIN);
  const decrypted = decryptedAmong([...files], tree, host);
  const rendered = new Set(
    inputs.flatMap(({ name, files }) => (files.some((file) => decrypted.has(file)) ? name : [])),
  );
  const hide = (diagnostic: Diagnostic): Diagnostic =>
    decrypted.has(diagnostic.location.file) || diagnostic.targets.some((name) => rendered.has(name))
      ? { ...diagnostic, excerpt: [], rendered: undefined, fix: undefined }
      : diagnostic;
  return { ...outcome, diagnostics: diagnostics.map(hide), ...(older && { older: older.map(hide) }) };
}

/** The values that a project's files hold only because they were decrypted in place. */
export function decryptedValuesIn(
  project: Project,
  configFiles: readonly string[],
  tree: FileTree,
  host: Host,
): string[] {
  const files = new Set([
    ...project.targets.flatMap(({ files, otherInputs = [] }) => [...files, ...otherInputs]),
    ...project.leftOutFiles,
    ...configFiles,
  ]);
  files.delete(STDIN);
  const decrypted = [...decryptedAmong([...files], tree, host)];
  if (decrypted.length === 0) return [];
  const provenance = new Provenance(project, undefined, tree, host);
  return decrypted.flatMap((file) => provenance.valuesOf(file).added);
}
