import type {
  Bundle,
  BundledTarget,
  BundleIndex,
  IndexedFile,
  SecretChoice,
  Uncommitted,
  WithheldTarget,
} from '../model/bundle.ts';
import type { JsonObject } from '../model/json.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { ApplyPlan, Ordering } from '../model/plan.ts';
import type { Resource } from '../model/resource.ts';
import { planOf } from '../order/plan.ts';
import { isSecretResource, leavingOut } from './secrets.ts';
import { addTarget, leftOutOf, type Texts } from './target-files.ts';

interface BundleSettings {
  readonly ordering: Ordering;
  readonly secrets: SecretChoice;
  /** This is set where the bundle may hold only the secrets that the commit holds. */
  readonly uncommitted?: Uncommitted;
  readonly kubernetesVersion: string;
  readonly commit: string | null;
  /** Why a target gets no bundle, by its name. */
  readonly withheld: ReadonlyMap<string, string>;
  /** The objects, as written, that a placeholder breaks. */
  readonly broken: ReadonlySet<JsonObject>;
  /** Returns hexadecimal. The core has no hash function of its own. */
  sha256(text: string): string;
}

const OMITTED = 'It is a Secret, and bundle-secrets is omit.';

/** The same input gives the same bytes. */
export function buildBundle(decoded: readonly Neighbours[], texts: Texts, settings: BundleSettings): Bundle {
  const { ordering, secrets, commit, kubernetesVersion, broken, uncommitted, sha256 } = settings;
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
    return addTarget(neighbours, plan, removed, { texts, broken, uncommitted, sha256, add });
  });
  const index: BundleIndex = {
    generator: 'manifest-gate',
    version: 1,
    commit,
    kubernetesVersion,
    order: ordering.order,
    secrets,
    targets,
  };
  const indexText = `${JSON.stringify(index, null, 2)}\n`;
  files.set('index.json', indexText);
  return { index, files, plans, digest: `sha256:${sha256(indexText)}` };
}

/** A file system takes 255 bytes, and a letter can need three. */
const LONGEST_NAME = 80;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|(com|lpt)[\d¹²³])(\.|$)/i;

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
