import type { Bundle, BundledTarget, BundleIndex, IndexedFile, SecretChoice, WithheldTarget } from '../model/bundle.ts';
import type { JsonObject } from '../model/json.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Ordering, Plan } from '../model/plan.ts';
import { planOf } from '../order/plan.ts';
import { folderNamer } from './folder-names.ts';
import { withoutSecrets } from './secrets.ts';
import { addTarget, type Texts } from './target-files.ts';

export interface BundleSettings {
  readonly ordering: Ordering;
  readonly secrets: SecretChoice;
  readonly kubernetesVersion: string;
  readonly commit: string | null;
  /** Why a target gets no bundle, by its name. */
  readonly withheld: ReadonlyMap<string, string>;
  /** The objects, as written, that a placeholder breaks. */
  readonly broken: ReadonlySet<JsonObject>;
  /** In hexadecimal. The core has no hash function of its own. */
  sha256(text: string): string;
}

/** The same input gives the same bytes. */
export function buildBundle(decoded: readonly Neighbours[], texts: Texts, settings: BundleSettings): Bundle {
  const { ordering, secrets, commit, kubernetesVersion, broken, sha256 } = settings;
  const files = new Map<string, string>();
  const plans = new Map<string, Plan>();
  const folderFor = folderNamer();
  const targets = decoded.map((neighbours): BundledTarget | WithheldTarget => {
    const { name, type } = neighbours.target;
    // Named first, so that one target's errors do not move another's folder.
    const folder = folderFor(name);
    const withheld = settings.withheld.get(name);
    if (withheld) return { name, type, withheld };
    const whole = planOf(neighbours, ordering);
    const plan = secrets === 'omit' ? withoutSecrets(whole) : whole;
    if (plan.stages.every(({ resources }) => resources.length === 0)) {
      const reasons = new Set(plan.leftOut.map(({ reason }) => reason));
      return { name, type, withheld: `each of its objects is left out. ${[...reasons].join(' ')}` };
    }
    plans.set(name, plan);
    const add = (path: string, text: string): IndexedFile => {
      const file = `${folder}/${path}`;
      files.set(file, text);
      return { file, sha256: sha256(text) };
    };
    return addTarget(neighbours, plan, { texts, broken, add });
  });
  const { order } = ordering;
  const index: BundleIndex = {
    generator: 'manifest-gate',
    version: 1,
    commit,
    kubernetesVersion,
    order,
    secrets,
    targets,
  };
  const indexText = `${JSON.stringify(index, null, 2)}\n`;
  files.set('index.json', indexText);
  return { index, files, plans, digest: `sha256:${sha256(indexText)}` };
}
