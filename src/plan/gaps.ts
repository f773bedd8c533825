import { type Finding, fileOf, type TextSite } from '../model/finding.ts';
import type { Gap } from '../model/project.ts';
import { compareText } from '../model/wording.ts';
import type { Discovery } from '../read/discovery.ts';
import type { ToolProject } from '../read/other-tools.ts';
import { templateAsUnchecked } from '../read/templates.ts';
import { nounFor, type ProgramUnit, type Unit } from '../read/unit.ts';
import { UNKNOWN_INPUT } from '../render/helm/errors.ts';
import type { RenderedUnit } from '../render/output.ts';
import { linkNotFollowed } from '../trees/search.ts';

/** The warnings that a target can have though it renders. */
const BESIDE_OUTPUT: ReadonlySet<string> = new Set([
  'render/empty-base',
  'render/file-outside-kustomization',
  'render/helm-kube-version',
  'render/helm-missing-api',
  'render/helm-schema-skipped',
]);

/** What was found and is in no target. `used` are the files and directories of the targets. */
export function gapsOutsideTargets(
  discoveries: readonly Discovery[],
  used: ReadonlySet<string>,
  isListed: boolean,
): Gap[] {
  const [selected] = discoveries;
  const unused = oncePerFile(discoveries.flatMap(({ units }) => units)).filter(({ file }) => !used.has(file));
  const isComponent = (unit: ProgramUnit): boolean => unit.type === 'kustomize' && unit.isComponent === true;
  const manifests = oncePerFile(discoveries.flatMap((found) => found.manifests)).filter(({ file }) => !used.has(file));
  const strays = unused.filter(
    (unit) => isListed && !isComponent(unit) && !used.has(unit.directory) && selected?.units.includes(unit),
  );
  return [
    ...unused.filter(isComponent).map(unusedComponent),
    ...manifests.map(({ file, resources }) => unlisted('file', file, file, [file], resources.length)),
    ...strays.map((unit) =>
      unlisted(
        nounFor(unit),
        `${nounFor(unit)} ${unit.directory}`,
        unit.file,
        unit.type === 'helm' ? [unit.directory] : unit.files,
      ),
    ),
    ...oncePerFile(discoveries.flatMap(({ search }) => search.refusedLinks)).map(refusedLink),
    ...[...new Set(discoveries.flatMap(({ filtered }) => filtered))].map(filteredFile),
  ];
}

/** What a target lacks: all of its objects where it does not render, and those of any template among its plain files. */
export function gapsInTarget(unit: Unit, name: string, { files, findings, failure }: RenderedUnit): Gap[] {
  if (unit.type === 'plain') {
    return findings.flatMap((cause) =>
      templateAsUnchecked(cause).map(
        (one): Gap => ({ ...one, type: 'unreadable', causes: [cause], paths: [fileOf(cause.at)] }),
      ),
    );
  }
  if (!failure) return [];
  const causes = findings.filter(({ rule }) => !BESIDE_OUTPUT.has(rule));
  return [
    {
      type: causes.length > 0 && causes.every(isNoFault) ? 'remote' : 'unreadable',
      subject: `${nounFor(unit)} ${name}`,
      reason: failure,
      objects: 0,
      causes,
      // A chart may have lost a file, or never have been put together.
      paths: unit.type === 'helm' ? [...new Set([...files, unit.directory, ...unit.values])] : files,
      target: name,
    },
  ];
}

/** A chart that starts to use a lookup or a private server is not broken, so that is no loss of coverage. */
function isNoFault({ rule, outage }: Finding): boolean {
  return rule === UNKNOWN_INPUT || outage !== undefined;
}

/** One entry for each file, in order. */
export function oncePerFile<T extends { readonly file: string }>(entries: readonly T[]): T[] {
  const unique = new Map(entries.map((entry) => [entry.file, entry]));
  return [...unique.values()].sort((left, right) => compareText(left.file, right.file));
}

export function gapOfToolProject({ tool, name, files }: ToolProject): Gap {
  const cause: Finding = {
    rule: 'render/unsupported-tool',
    reason: 'unsupported',
    message: `the gate does not render ${tool}, so what this gives was not checked`,
    help: 'Render it in an earlier step and give the output to the gate, or exclude it.',
    at: { file: files[0] },
  };
  const subject = tool === 'Helmfile' ? name : `Jsonnet in ${name}`;
  return { type: 'unused', subject, reason: `${tool} is not rendered`, objects: 0, causes: [cause], paths: files };
}

function unusedComponent({ directory, file, files }: ProgramUnit): Gap {
  const cause: Finding = {
    rule: 'gate/not-rendered',
    reason: 'unsupported',
    message: 'no kustomization includes this component, so it was not checked',
    help: 'Include it in a kustomization, or exclude it.',
    at: { file },
  };
  const reason = 'no kustomization includes it';
  return { type: 'unused', subject: `component ${directory}`, reason, objects: 0, causes: [cause], paths: files };
}

function unlisted(noun: string, subject: string, file: string, paths: readonly string[], objects: number = 0): Gap {
  const cause: Finding = {
    rule: 'gate/not-in-target',
    reason: 'notFound',
    message: `this ${noun} is in none of the listed targets, so it was not checked`,
    help: "Add it to a target's paths in the config file, or exclude it.",
    at: { file },
  };
  const reason = 'in none of the targets that the config file lists';
  return { type: 'unlisted', subject, reason, objects, causes: [cause], paths };
}

function refusedLink(at: TextSite): Gap {
  const reason = 'a link that leads outside the workspace';
  return { type: 'unreadable', subject: at.file, reason, objects: 0, causes: [linkNotFollowed(at)], paths: [at.file] };
}

function filteredFile(file: string): Gap {
  const reason = 'Git LFS, git-crypt or SOPS holds its text';
  return { type: 'filtered', subject: file, reason, objects: 0, causes: [], paths: [file] };
}
