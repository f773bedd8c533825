import { keyedFile } from '../../kube/kustomization.ts';
import type { Span } from '../../model/resource.ts';
import { type Step, wasCalled } from './draft.ts';
import type { Files } from './files.ts';
import { derived, mapAt, setField, type Traced, traced } from './traced.ts';
import type { Place, Written } from './written.ts';

/** An item of `configMapGenerator` or `secretGenerator`. */
export interface Generator {
  readonly kind: string;
  readonly entry: Written;
  /** The kustomization's `generatorOptions`. */
  readonly shared: Written;
}

export function generatorsOf(kustomization: Written): Generator[] {
  const shared = kustomization.at('generatorOptions');
  return Object.entries({ configMapGenerator: 'ConfigMap', secretGenerator: 'Secret' }).flatMap(([field, kind]) =>
    kustomization
      .at(field)
      .items()
      .map((entry) => ({ kind, entry, shared })),
  );
}

export function changesAnother({ entry }: Generator): boolean {
  return ['merge', 'replace'].includes(entry.at('behavior').text);
}

export function generate(generator: Generator, files: Files): Traced {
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
export function generatorStep(generator: Generator, files: Files): Step {
  const { kind, entry } = generator;
  return (draft) => {
    if (!wasCalled(draft, { kind, name: entry.at('name').text, namespace: entry.at('namespace').text })) return;
    if (entry.at('behavior').text === 'replace') {
      for (const key of ['data', 'binaryData']) draft.root.fields?.delete(key);
    }
    fill(draft.root, generator, files);
  };
}

function envFilesOf({ entry }: Generator, files: Files): string[] {
  return [...entry.at('envs').items(), entry.at('env')].flatMap((path) => files.fileNamedBy(path) ?? []);
}

function fill(root: Traced, generator: Generator, files: Files): void {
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
  // The bytes of a value decide which of the two it goes to.
  for (const field of ['data', 'binaryData']) {
    const data = mapAt(root, [field], entry);
    for (const [key, at] of keys) setField(data, key, { at });
  }
}

function keysOf(generator: Generator, files: Files): (readonly [string, Place])[] {
  const itemsOf = (field: string): Written[] => generator.entry.at(field).items();
  return [
    ...envFilesOf(generator, files).flatMap((file) => variablesIn(file, files.textOf(file))),
    ...itemsOf('literals').map((literal) => [literal.text.split('=', 1).join(), literal] as const),
    ...itemsOf('files').map((source) => [keyedFile(source.text).key, source] as const),
  ];
}

function variablesIn(file: string, text: string): (readonly [string, Place])[] {
  return [...text.matchAll(/([^\s#=][^=\r\n]*).*|#.*/g)].flatMap(({ 0: line, 1: key, index: start }) => {
    if (key === undefined) return [];
    const span = (isKey?: boolean): Span => ({ start, end: start + (isKey ? key : line).length });
    return [[key, { file, span }] as const];
  });
}
