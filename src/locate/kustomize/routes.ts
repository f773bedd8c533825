import type { Step } from './draft.ts';
import type { Files } from './files.ts';
import { changesAnother, generate, generatorStep, generatorsOf } from './generators.ts';
import { type Traced, traced } from './traced.ts';
import { stepsOf } from './transformers.ts';
import { objectsAmong, type Written } from './written.ts';

/** An object as a base or a generator gives it. */
export interface Seed {
  readonly kind: string;
  readonly name: string;
  grow(): Traced;
}

/** One way by which a file's objects reach the output. A base that is included twice has two. */
export interface Route {
  readonly file: string;
  /** Called only when one of the file's objects has a finding. */
  seeds(): Seed[];
  /** The steps of each kustomization on the way, innermost first. */
  readonly stages: (readonly Step[])[];
  prefix: string;
  suffix: string;
}

/** The last route has no file, and stands for objects that come from elsewhere: a remote base or a chart. */
export function routesOf(kustomization: string, files: Files, laid?: Written): Route[] {
  const outside = route('', () => []);
  return [...gather(kustomization, [outside], files, [], laid).slice(1), outside];
}

function route(file: string, seeds: Route['seeds']): Route {
  return { file, seeds, stages: [], prefix: '', suffix: '' };
}

/** Adds to `routes`, which for a component are those of the kustomization that includes it. */
function gather(file: string, routes: Route[], files: Files, above: readonly string[], laid?: Written): Route[] {
  const kustomization = laid ?? files.documentsOf(file)[0];
  if (!kustomization || above.includes(file)) return routes;
  const lineage = [...above, file];
  for (const entry of [...kustomization.at('resources').items(), ...kustomization.at('bases').items()]) {
    const resource = files.fileNamedBy(entry);
    const base = files.kustomizationNamedBy(entry);
    if (resource !== undefined) routes.push(route(resource, () => seedsIn(resource, files)));
    else if (base !== undefined) for (const inner of gather(base, [], files, lineage)) routes.push(inner);
  }
  const generators = generatorsOf(kustomization);
  const generated = generators
    .filter((generator) => !changesAnother(generator))
    .map((each) => ({ kind: each.kind, name: each.entry.at('name').text, grow: () => generate(each, files) }));
  if (generated.length > 0) routes.push(route(file, () => generated));
  const merges = generators.filter(changesAnother).map((generator) => generatorStep(generator, files));
  for (const { stages } of routes) stages.push(merges);
  for (const entry of kustomization.at('components').items()) {
    const component = files.kustomizationNamedBy(entry);
    if (component !== undefined) gather(component, routes, files, lineage);
  }
  const steps = stepsOf(kustomization, files);
  for (const each of routes) {
    each.stages.push(steps);
    each.prefix = kustomization.at('namePrefix').text + each.prefix;
    each.suffix += kustomization.at('nameSuffix').text;
  }
  return routes;
}

function seedsIn(file: string, files: Files): Seed[] {
  return objectsAmong(files.documentsOf(file)).map((object) => ({
    kind: object.at('kind').text,
    name: object.at('metadata', 'name').text,
    grow: () => traced(object),
  }));
}
