import { keyedFile } from '../../kube/kustomization.ts';
import type { KustomizeRendering } from '../../model/rendering.ts';
import type { Span } from '../../model/resource.ts';
import type { SourceFiles } from '../source-files.ts';
import { objectsAmong, type WrittenPlace, type WrittenValue } from '../written.ts';
import { derived, hasHadId, mapAt, setField, type Traced, type TransformerStep, traced } from './traced.ts';
import { stepsOf } from './transformers.ts';

/** An object as a base or a generator gives it. */
export interface BaseObject {
  readonly kind: string;
  readonly name: string;
  build(): Traced;
}

/** One way by which a file's objects reach the output. A base that is included twice has two. */
export interface InclusionRoute {
  readonly file: string;
  /** This is a function so that the file is only parsed when one of its objects has a finding. */
  baseObjects(): BaseObject[];
  /** The steps of each kustomization on the way, innermost first. */
  readonly stages: (readonly TransformerStep[])[];
  prefix: string;
  suffix: string;
}

/** An item of `configMapGenerator` or `secretGenerator`. */
interface GeneratorEntry {
  readonly kind: string;
  readonly entry: WrittenValue;
  /** The kustomization's `generatorOptions`. */
  readonly shared: WrittenValue;
}

/** What a build's kustomizations are read from. */
interface BuildFiles {
  readonly files: SourceFiles;
  readonly charts: KustomizeRendering['charts'];
}

/** The last route has no file, and stands for objects whose base cannot be read. */
export function routesOf(kustomization: string, build: BuildFiles, effective?: WrittenValue): InclusionRoute[] {
  const outside = route('', () => []);
  return [...collectRoutes(kustomization, [outside], build, [], effective).slice(1), outside];
}

/** The way of a chart's piece through kustomizations that have no objects of their own. */
export function routeThrough(
  piece: string,
  kustomizations: readonly WrittenValue[],
  files: SourceFiles,
): InclusionRoute {
  const stages = kustomizations.map((kustomization) => stepsOf(kustomization, files));
  return { ...route(piece, () => baseObjectsIn(piece, files)), stages };
}

function route(file: string, baseObjects: InclusionRoute['baseObjects']): InclusionRoute {
  return { file, baseObjects, stages: [], prefix: '', suffix: '' };
}

/** Adds a kustomization's routes and steps to `routes`. For a component, those are the routes of its parent. */
function collectRoutes(
  file: string,
  routes: InclusionRoute[],
  build: BuildFiles,
  above: readonly string[],
  effective?: WrittenValue,
): InclusionRoute[] {
  const { files, charts } = build;
  const kustomization = effective ?? files.documentsOf(file)[0];
  if (!kustomization || above.includes(file)) return routes;
  const includedBy = [...above, file];
  for (const entry of [...kustomization.at('resources').items(), ...kustomization.at('bases').items()]) {
    const resource = files.fileNamedBy(entry);
    const base = files.kustomizationNamedBy(entry);
    if (resource !== undefined) routes.push(route(resource, () => baseObjectsIn(resource, files)));
    else if (base !== undefined) for (const inner of collectRoutes(base, [], build, includedBy)) routes.push(inner);
  }
  const generators = generatorsOf(kustomization);
  const generated = generators
    .filter((generator) => !changesAnother(generator))
    .map((each) => ({ kind: each.kind, name: each.entry.at('name').text, build: () => generate(each, files) }));
  if (generated.length > 0) routes.push(route(file, () => generated));
  const merges = generators.filter(changesAnother).map((generator) => generatorStep(generator, files));
  for (const { stages } of routes) stages.push(merges);
  for (const piece of charts?.get(file) ?? []) routes.push(route(piece, () => baseObjectsIn(piece, files)));
  for (const entry of kustomization.at('components').items()) {
    const component = files.kustomizationNamedBy(entry);
    if (component !== undefined) collectRoutes(component, routes, build, includedBy);
  }
  const steps = stepsOf(kustomization, files);
  for (const each of routes) {
    each.stages.push(steps);
    each.prefix = kustomization.at('namePrefix').text + each.prefix;
    each.suffix += kustomization.at('nameSuffix').text;
  }
  return routes;
}

function baseObjectsIn(file: string, files: SourceFiles): BaseObject[] {
  return objectsAmong(files.documentsOf(file)).map((object) => ({
    kind: object.at('kind').text,
    name: object.at('metadata', 'name').text,
    build: () => traced(object),
  }));
}

function generatorsOf(kustomization: WrittenValue): GeneratorEntry[] {
  const shared = kustomization.at('generatorOptions');
  return Object.entries({ configMapGenerator: 'ConfigMap', secretGenerator: 'Secret' }).flatMap(([field, kind]) =>
    kustomization
      .at(field)
      .items()
      .map((entry) => ({ kind, entry, shared })),
  );
}

function changesAnother({ entry }: GeneratorEntry): boolean {
  return ['merge', 'replace'].includes(entry.at('behavior').text);
}

function generate(generator: GeneratorEntry, files: SourceFiles): Traced {
  const { kind, entry } = generator;
  const root: Traced = { at: entry, fields: new Map(), isDerived: true };
  setField(root, 'apiVersion', derived(entry, 'v1'));
  setField(root, 'kind', derived(entry, kind));
  for (const key of ['name', 'namespace']) {
    if (entry.at(key).text) setField(mapAt(root, ['metadata'], entry), key, traced(entry.at(key)));
  }
  fill(root, generator, files);
  return root;
}

/** A generator whose `behavior` is `merge` or `replace`. */
function generatorStep(generator: GeneratorEntry, files: SourceFiles): TransformerStep {
  const { kind, entry } = generator;
  return (object) => {
    if (!hasHadId(object, { kind, name: entry.at('name').text, namespace: entry.at('namespace').text })) return;
    if (entry.at('behavior').text === 'replace') {
      for (const key of ['data', 'binaryData']) object.root.fields?.delete(key);
    }
    fill(object.root, generator, files);
  };
}

function fill(root: Traced, generator: GeneratorEntry, files: SourceFiles): void {
  const { kind, entry, shared } = generator;
  for (const options of [shared, entry.at('options')]) {
    for (const field of ['labels', 'annotations']) {
      for (const [key, value] of options.at(field).entries()) {
        setField(mapAt(root, ['metadata', field], options.at(field)), key, traced(value));
      }
    }
    if (options.at('immutable').value) setField(root, 'immutable', traced(options.at('immutable')));
  }
  if (kind === 'Secret') setField(root, 'type', entry.at('type').text ? traced(entry.at('type')) : derived(entry));
  const keys = keysOf(generator, files);
  // Only the bytes of a value tell which of the two fields it goes to, so it is put in both.
  for (const field of ['data', 'binaryData']) {
    const data = mapAt(root, [field], entry);
    for (const [key, at] of keys) setField(data, key, { at });
  }
}

function keysOf(generator: GeneratorEntry, files: SourceFiles): (readonly [string, WrittenPlace])[] {
  const itemsOf = (field: string): WrittenValue[] => generator.entry.at(field).items();
  return [
    ...[...itemsOf('envs'), generator.entry.at('env')]
      .flatMap((path) => files.fileNamedBy(path) ?? [])
      .flatMap((file) => variablesIn(file, files.textOf(file))),
    ...itemsOf('literals').map((literal) => [literal.text.split('=', 1).join(), literal] as const),
    ...itemsOf('files').map((source) => [keyedFile(source.text).key, source] as const),
  ];
}

function variablesIn(file: string, text: string): (readonly [string, WrittenPlace])[] {
  return [...text.matchAll(/([^\s#=][^=\r\n]*).*|#.*/g)].flatMap(({ 0: line, 1: key, index: start }) => {
    if (key === undefined) return [];
    const span = (isKey?: boolean): Span => ({ start, end: start + (isKey ? key : line).length });
    return [[key, { file, span }] as const];
  });
}
