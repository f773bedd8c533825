import type { BundledTarget, IndexedFile, IndexedObject, LeftOutObject, Method, Uncommitted } from '../model/bundle.ts';
import type { JsonObject } from '../model/json.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { unresolvedIn } from '../model/placeholder.ts';
import type { ApplyPlan } from '../model/plan.ts';
import type { Project } from '../model/project.ts';
import { sourceOf } from '../model/rendering.ts';
import type { Resource } from '../model/resource.ts';
import { documentText } from './document-text.ts';
import { MadeUpValues } from './made-up-values.ts';
import { methodFor } from './method.ts';
import { applyScript } from './script.ts';
import { hasHarmfulPlaceholder, isPlainTextSecret } from './secrets.ts';

const ONLY_BY_SCRIPT =
  '# Apply this only with apply.sh, which keeps the values that the cluster has for its made-up fields.\n';

export type Texts = Pick<Project, 'sources' | 'renderings'>;

interface TargetFolder {
  readonly texts: Texts;
  /** The objects, as written, that a placeholder breaks. */
  readonly broken: ReadonlySet<JsonObject>;
  readonly uncommitted: Uncommitted | undefined;
  sha256(text: string): string;
  /** Takes a file by its path in the folder. */
  add(path: string, text: string): IndexedFile;
}

/**
 * Adds a target's `bundle.yaml`, stages and script to its folder, and returns its entry in the index. `removed` are the
 * objects that are left out for their secrets.
 */
export function addTarget(
  neighbours: Neighbours,
  plan: ApplyPlan,
  removed: readonly Resource[],
  { texts, broken, uncommitted, sha256: hash, add }: TargetFolder,
): BundledTarget {
  const { target, objects } = neighbours;
  const { name, type } = target;
  // A chart that is given no namespace is rendered for this one.
  const namespace = target.namespace ?? (type === 'helm' ? 'default' : undefined);
  const methods = new Map(objects.map((object) => [object.resource, methodFor(object)]));
  const methodOf = (resource: Resource): Method => methods.get(resource) ?? 'apply';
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

export function leftOutOf({ leftOut }: ApplyPlan, texts: Texts, uncommitted: Uncommitted | undefined): LeftOutObject[] {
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
  return {
    apiVersion,
    kind,
    ...(namespace && { namespace }),
    ...(name && { name }),
    file: sourceOf(resource, renderings),
  };
}
