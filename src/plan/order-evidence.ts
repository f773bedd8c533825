import { remembered } from '../model/collections.ts';
import { isFieldSite } from '../model/finding.ts';
import type { Target } from '../model/target.ts';
import type { RenderedUnit } from '../render/output.ts';
import { isError } from '../rules/index.ts';
import { selectFiles } from '../trees/search.ts';
import type { Plan } from './plan.ts';
import type { PlannedTarget } from './targets.ts';

type OrderEvidence = Pick<Target, 'isPartlyRead' | 'isClusterStart' | 'isInHelmfile' | 'mayHaveHeadStart' | 'lentApis'>;

/** The directory that Flux is pointed at, as its guides lay a repository out. */
const CLUSTER_DIRECTORY = /(?:^|\/)(?:clusters?|clusters\/(?!(?:base|common|shared|_.*)$)[^/]+)$/;
const TALOS_MANIFESTS = /^ *(?:extra|inline)Manifests:\s+[-#]/m;
const RELEASE_NAME = /^[ -]+name:[ \t]*["']?([\w.-]+)/gm;

/** What a new cluster may be given before Flux or Argo CD runs. */
interface HeadStart {
  readonly exists: boolean;
  /** The releases of the Helmfiles. */
  readonly releases: ReadonlySet<string>;
}

const headStarts = new WeakMap<Plan, HeadStart>();

/** What the files around a target tell of whether its cluster has something that its objects do not show. */
export function orderEvidenceOf(
  planned: PlannedTarget,
  { failure, findings }: RenderedUnit,
  plan: Plan,
): OrderEvidence {
  const { unit, deployments = [] } = planned;
  const isPartlyRead = failure !== undefined || findings.some((one) => !isFieldSite(one.at) && isError(one));
  const names = deployments.flatMap(({ by, release }) => (release === undefined ? [] : [release, by.id.name]));
  const headStart = deployments.length > 0 ? remembered(headStarts, plan, headStartOf) : undefined;
  const lentApis = unit.type === 'helm' ? plan.renderer.apisOf(unit) : [];
  return {
    ...(isPartlyRead && { isPartlyRead }),
    ...(isClusterStart(planned, plan) && { isClusterStart: true }),
    ...(names.some((name) => headStart?.releases.has(name)) && { isInHelmfile: true }),
    ...(headStart?.exists && { mayHaveHeadStart: true }),
    ...(lentApis.length > 0 && { lentApis }),
  };
}

/** It must hold every Flux object below that directory, which the run's paths or `exclude` may keep it from. */
function isClusterStart(
  { unit, clusters: [directory = '', other], deployments }: PlannedTarget,
  { tree, deployedFiles }: Plan,
): boolean {
  if (deployments || other !== undefined || !CLUSTER_DIRECTORY.test(directory)) return false;
  if (tree.typeOf(directory) !== 'directory') return false;
  const own = new Set(unit.files);
  return [...selectFiles([tree.pathOf(directory)], [], tree).files].every(
    (file) => own.has(file) || deployedFiles.has(file) || !tree.peek(file)?.includes('.toolkit.fluxcd.io/v'),
  );
}

/** A Helmfile and the manifests of a Talos machine are the common ways to give a new cluster its CRDs. */
function headStartOf({ tree, skipped, gaps }: Plan): HeadStart {
  const files = [
    ...skipped.map(({ file }) => file),
    ...gaps.flatMap(({ type, paths }) => (type === 'unused' ? paths : [])),
  ];
  const helmfiles = files.flatMap((file) => (file.includes('helmfile') ? (tree.peek(file) ?? []) : []));
  return {
    exists:
      helmfiles.length > 0 ||
      files.some((file) => /\.ya?ml$/.test(file) && TALOS_MANIFESTS.test(tree.peek(file) ?? '')),
    releases: new Set(helmfiles.flatMap((text) => Array.from(text.matchAll(RELEASE_NAME), ([, name = '']) => name))),
  };
}
