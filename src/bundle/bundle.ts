import type { Bundle, BundledTarget, BundleIndex, IndexedObject, WithheldTarget } from '../model/bundle.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Ordering, Plan } from '../model/plan.ts';
import type { Project } from '../model/project.ts';
import { sourceOf } from '../model/rendering.ts';
import type { Resource } from '../model/resource.ts';
import { planOf } from '../order/plan.ts';
import { standaloneText } from '../yaml/standalone.ts';
import { folderNamer } from './folder-names.ts';

type Texts = Pick<Project, 'sources' | 'renderings'>;

export interface BundleSettings {
  readonly ordering: Ordering;
  readonly kubernetesVersion: string;
  readonly commit: string | null;
  /** Why a target gets no bundle, by its name. */
  readonly withheld: ReadonlyMap<string, string>;
  /** In hexadecimal. The core has no hash function of its own. */
  sha256(text: string): string;
}

/** The same input gives the same bytes. */
export function buildBundle(decoded: readonly Neighbours[], texts: Texts, settings: BundleSettings): Bundle {
  const { ordering, commit, kubernetesVersion, sha256 } = settings;
  const files = new Map<string, string>();
  const plans = new Map<string, Plan>();
  const folderFor = folderNamer();
  const targets = decoded.map((neighbours): BundledTarget | WithheldTarget => {
    const { name, type } = neighbours.target;
    // Named first, so that one target's errors do not move another's folder.
    const bundle = `${folderFor(name)}/bundle.yaml`;
    const withheld = settings.withheld.get(name);
    if (withheld) return { name, type, withheld };
    const plan = planOf(neighbours, ordering);
    plans.set(name, plan);
    const sorted = plan.stages.flatMap(({ resources }) => resources);
    const text = sorted.map((resource) => documentOf(resource, texts)).join('');
    files.set(bundle, text);
    return { name, type, bundle, sha256: sha256(text), objects: sorted.map((resource) => indexEntry(resource, texts)) };
  });
  const { order } = ordering;
  const index: BundleIndex = { generator: 'manifest-gate', version: 1, commit, kubernetesVersion, order, targets };
  const indexText = `${JSON.stringify(index, null, 2)}\n`;
  files.set('index.json', indexText);
  return { index, files, plans, digest: `sha256:${sha256(indexText)}` };
}

function documentOf(resource: Resource, { sources, renderings }: Texts): string {
  const { origin, written, substitution } = resource;
  // A line break in a file's name would end the comment, and a control character would make kubectl refuse the bundle.
  const source = sourceOf(resource, renderings).replace(/[\p{C}\u2028\u2029]/gu, '?');
  const { text: whole, document } = substitution ?? { text: sources.get(origin.file) ?? '', document: origin.document };
  const text = standaloneText(whole, document, origin.within, written);
  return `---\n# Source: ${source}\n${text}`;
}

function indexEntry(resource: Resource, { renderings }: Texts): IndexedObject {
  const { apiVersion, kind, namespace, name } = resource.id;
  return {
    apiVersion,
    kind,
    ...(namespace && { namespace }),
    ...(name && { name }),
    file: sourceOf(resource, renderings),
  };
}
