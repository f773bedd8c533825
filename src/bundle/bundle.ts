import type { ApplyPlan, Ordering } from '../model/apply-plan.ts';
import type {
  Bundle,
  BundledTarget,
  BundleIndex,
  IndexedFile,
  IndexedObject,
  LeftOutObject,
  ScriptMethod,
  SecretChoice,
  Uncommitted,
  WithheldTarget,
} from '../model/bundle.ts';
import type { JsonObject } from '../model/json.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { unresolvedIn } from '../model/placeholder.ts';
import type { ClusterOrder, Project } from '../model/project.ts';
import { sourceOf } from '../model/rendering.ts';
import type { Resource } from '../model/resource.ts';
import { planOf } from '../order/plan.ts';
import { documentText } from './document-text.ts';
import { MadeUpValues } from './made-up-values.ts';
import { methodFor } from './method.ts';
import { applyScript } from './script.ts';
import { hasHarmfulPlaceholder, isPlainTextSecret, isSecretResource, leavingOut } from './secrets.ts';

type Texts = Pick<Project, 'sources' | 'renderings'>;

interface BundleSettings {
  readonly ordering: Ordering;
  readonly secrets: SecretChoice;
  /** This is set where the bundle may hold only the secrets that the commit holds. */
  readonly uncommitted?: Uncommitted;
  readonly kubernetesVersion: string;
  readonly commit: string | null;
  readonly clusters: readonly ClusterOrder[];
  /** Why a target gets no bundle, by its name. */
  readonly withheld: ReadonlyMap<string, string>;
  /** The objects, as written, that a placeholder breaks. */
  readonly broken: ReadonlySet<JsonObject>;
  /** Returns hexadecimal. The core has no hash function of its own. */
  sha256(text: string): string;
}

const OMITTED = 'It is a Secret, and bundle-secrets is omit.';
const ONLY_BY_SCRIPT =
  '# Apply this only with apply.sh, which keeps the values that the cluster has for its made-up fields.\n';
/** A file system takes 255 bytes, and a letter can need three. */
const LONGEST_NAME = 80;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|(com|lpt)[\d¹²³])(\.|$)/i;

/** The same input gives the same bytes. */
export function buildBundle(decoded: readonly Neighbours[], texts: Texts, settings: BundleSettings): Bundle {
  const { ordering, secrets, commit, kubernetesVersion, uncommitted, sha256 } = settings;
  const reasonFor = (resource: Resource): string | undefined =>
    secrets === 'omit' && isSecretResource(resource) ? OMITTED : uncommitted?.reasons.get(resource);
  const files = new Map<string, string>();
  const plans = new Map<string, ApplyPlan>();
  const folderFor = folderNamer();
  const targets = decoded.map((neighbours): BundledTarget | WithheldTarget => {
    const { name, type } = neighbours.target;
    // Named first, so that one target's errors do not move another's folder.
    const folder = folderFor(name);
    const withheld = settings.withheld.get(name);
    if (withheld) return { name, type, withheld };
    const whole = planOf(neighbours, ordering);
    const plan = secrets === 'include' ? whole : leavingOut(whole, reasonFor);
    if (plan.stages.every(({ resources }) => resources.length === 0)) {
      const reasons = new Set(plan.leftOut.map(({ reason }) => reason));
      const leftOut = leftOutOf(plan, texts, uncommitted);
      return { name, type, withheld: `each of its objects is left out. ${[...reasons].join(' ')}`, leftOut };
    }
    plans.set(name, plan);
    const add = (path: string, text: string): IndexedFile => {
      const file = `${folder}/${path}`;
      files.set(file, text);
      return { file, sha256: sha256(text) };
    };
    const removed = plan.leftOut.slice(whole.leftOut.length).map(({ resource }) => resource);
    return addTarget(neighbours, plan, removed, { ...settings, texts }, add);
  });
  const index: BundleIndex = {
    generator: 'manifest-gate',
    version: 1,
    commit,
    kubernetesVersion,
    order: ordering.order,
    secrets,
    targets,
    clusters: settings.clusters,
  };
  const indexText = `${JSON.stringify(index, null, 2)}\n`;
  files.set('index.json', indexText);
  return { index, files, plans, digest: `sha256:${sha256(indexText)}` };
}

/**
 * Adds a target's `bundle.yaml`, stages and script to its folder, and returns its entry in the index. `removed` are the
 * objects that are left out for their secrets.
 */
function addTarget(
  neighbours: Neighbours,
  plan: ApplyPlan,
  removed: readonly Resource[],
  { texts, broken, uncommitted, sha256: hash }: BundleSettings & { readonly texts: Texts },
  add: (path: string, text: string) => IndexedFile,
): BundledTarget {
  const { target, objects } = neighbours;
  const { name, type } = target;
  // A chart that is given no namespace is rendered for this one.
  const namespace = target.namespace ?? (type === 'helm' ? 'default' : undefined);
  const methods = new Map(objects.map((object) => [object.resource, methodFor(object, target)]));
  const methodOf = (resource: Resource): ScriptMethod => methods.get(resource) ?? 'apply';
  const sorted = plan.stages.flatMap(({ resources }) => resources);
  const harmful = new Set(sorted.filter(hasHarmfulPlaceholder));
  const unfinished = new Set(
    sorted.filter((one) => harmful.has(one) || broken.has(one.written) || unresolvedIn(one).ciphertext),
  );
  const madeUp = new MadeUpValues(sorted, removed);
  // A chart can print a value in a comment too.
  const hidesMadeUp = plan.leftOut.some(({ resource }) => resource.madeUp) && removed.length > 0;
  const textOf = (resource: Resource): string => {
    const hasComments = !hidesMadeUp && !uncommitted?.unproved.has(resource);
    const text = documentText(resource, texts.sources, madeUp.anchorsOf(resource), hasComments);
    return headingOf(resource, texts, madeUp.needsScript(resource)) + text;
  };
  const digits = Math.max(2, String(plan.stages.length).length);
  const stages = plan.stages.map((stage, index) => ({
    ...stage,
    file: `stages/${String(index + 1).padStart(digits, '0')}-${stage.name.replace(/[^a-z0-9]+/g, '-')}.yaml`,
    text: stage.resources.map(textOf).join(''),
  }));
  const { file: bundle, sha256 } = add('bundle.yaml', stages.map(({ text }) => text).join(''));
  const script = applyScript({
    neighbours,
    namespace,
    stages,
    removed,
    unfinished: [...unfinished],
    methodOf,
    madeUpLines: (positions) => madeUp.scriptLines(positions, hash),
  });
  return {
    name,
    type,
    ...(namespace && { namespace }),
    bundle,
    sha256,
    script: add('apply.sh', script),
    stages: stages.map((stage) => ({
      name: stage.name,
      reason: stage.reason,
      ...add(stage.file, stage.text),
      objects: stage.resources.length,
      waits: stage.waits.map(({ until, resource }) => ({ until, ...indexEntry(resource, texts) })),
    })),
    objects: sorted.map((one) => ({
      ...indexEntry(one, texts),
      ...(methodOf(one) !== 'apply' && { method: methodOf(one) }),
      ...((harmful.has(one) || unresolvedIn(one).placeholders) && { placeholders: true }),
      ...(unresolvedIn(one).ciphertext && { ciphertext: true }),
      ...(unfinished.has(one) && { unfinished: true }),
      ...(isPlainTextSecret(one) && { plainTextSecret: true }),
      ...(madeUp.needsScript(one) && { madeUp: true }),
    })),
    leftOut: leftOutOf(plan, texts, uncommitted),
  };
}

function leftOutOf({ leftOut }: ApplyPlan, texts: Texts, uncommitted: Uncommitted | undefined): LeftOutObject[] {
  return leftOut.map(({ resource, reason }) => ({
    ...indexEntry(resource, texts),
    reason,
    ...(uncommitted?.reasons.get(resource) === reason && { uncommitted: true }),
  }));
}

function headingOf(resource: Resource, { renderings }: Texts, needsScript: boolean): string {
  // A line break in a file's name would end the comment, and a control character would make kubectl refuse the bundle.
  const source = sourceOf(resource, renderings).replace(/[\p{C}\u2028\u2029]/gu, '?');
  return `---\n# Source: ${source}\n${needsScript ? ONLY_BY_SCRIPT : ''}`;
}

function indexEntry(resource: Resource, { renderings }: Texts): IndexedObject {
  const { apiVersion, kind, namespace, name } = resource.id;
  const file = sourceOf(resource, renderings);
  return { apiVersion, kind, ...(namespace && { namespace }), ...(name && { name }), file };
}

/**
 * Returns a function that gives each target a folder of its own: one path segment that is safe in an artifact, in a
 * shell and on every file system, even one that ignores letter case.
 */
export function folderNamer(): (target: string) => string {
  const taken = new Set(['index.json']);
  return (target) => {
    const plain = target
      .normalize()
      .slice(-LONGEST_NAME)
      .replace(/[^\p{L}\p{N}._-]+/gu, '-')
      .replace(/^[.-]+|[.-]+$/g, '');
    const base = RESERVED_ON_WINDOWS.test(plain) ? `_${plain}` : plain || 'root';
    let name = base;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${base}-${copy}`;
    taken.add(name.toLowerCase());
    return name;
  };
}
