import type { BundledObject, BundledTarget, IndexedFile, IndexedObject, Method } from '../model/bundle.ts';
import type { JsonObject } from '../model/json.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { unresolvedIn } from '../model/placeholder.ts';
import type { Plan } from '../model/plan.ts';
import type { Project } from '../model/project.ts';
import { sourceOf } from '../model/rendering.ts';
import type { Resource } from '../model/resource.ts';
import { standaloneText } from '../yaml/standalone.ts';
import { methodFor } from './methods.ts';
import { applyScript } from './script.ts';
import { isPlainTextSecret } from './secrets.ts';

export type Texts = Pick<Project, 'sources' | 'renderings'>;

export interface TargetFolder {
  readonly texts: Texts;
  /** The objects, as written, that a placeholder breaks. */
  readonly broken: ReadonlySet<JsonObject>;
  /** Takes a file by its path in the folder. */
  add(path: string, text: string): IndexedFile;
}

/** Adds a target's `bundle.yaml`, stages and script to its folder, and returns its entry in the index. */
export function addTarget(
  { target, objects }: Neighbours,
  plan: Plan,
  { texts, broken, add }: TargetFolder,
): BundledTarget {
  const { name, type } = target;
  // A chart that is given no namespace is rendered for this one.
  const namespace = target.namespace ?? (type === 'helm' ? 'default' : undefined);
  const methods = new Map(objects.map((object) => [object.resource, methodFor(object)]));
  const methodOf = (resource: Resource): Method => methods.get(resource) ?? 'apply';
  const isUnfinished = (resource: Resource): boolean =>
    broken.has(resource.written) || unresolvedIn(resource).ciphertext;
  const digits = Math.max(2, String(plan.stages.length).length);
  const stages = plan.stages.map((stage, index) => ({
    ...stage,
    file: `stages/${String(index + 1).padStart(digits, '0')}-${stage.name.replace(/[^a-z0-9]+/g, '-')}.yaml`,
    text: stage.resources.map((resource) => documentOf(resource, texts)).join(''),
  }));
  const sorted = stages.flatMap(({ resources }) => resources);
  const { file: bundle, sha256 } = add('bundle.yaml', stages.map(({ text }) => text).join(''));
  const script = applyScript({ target: name, namespace, stages, unfinished: sorted.filter(isUnfinished), methodOf });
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
    objects: sorted.map((one) => ({ ...indexEntry(one, texts), ...marksOf(one, methodOf(one), isUnfinished(one)) })),
    leftOut: plan.leftOut.map(({ resource, reason }) => ({ ...indexEntry(resource, texts), reason })),
  };
}

function marksOf(resource: Resource, method: Method, unfinished: boolean): Omit<BundledObject, keyof IndexedObject> {
  const { placeholders, ciphertext } = unresolvedIn(resource);
  return {
    ...(method !== 'apply' && { method }),
    ...(placeholders && { placeholders }),
    ...(ciphertext && { ciphertext }),
    ...(unfinished && { unfinished }),
    ...(isPlainTextSecret(resource) && { plainTextSecret: true }),
  };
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
