import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from '../../model/json.ts';
import { formatPath, type Path, valueAt } from '../../model/path.ts';
import type { YamlDocument } from '../../yaml/read.ts';
import type { KnownObject } from '../deploying-object.ts';
import type { RepositoryView } from '../repository.ts';
import { refusedSetting, SpecField } from '../spec-field.ts';

/** Argo CD keeps the Application's own. */
const FIXED: ReadonlySet<string | number> = new Set(['chart', 'path', 'repoURL', 'targetRevision']);

const EMPTY_DOCUMENT: YamlDocument = { value: null, span: { start: 0, end: 0 }, findings: [] };

/** An example of each field's type. The key `*` stands for any. */
const SOURCE_SHAPE: JsonObject = {
  helm: {
    parameters: [{ name: '', value: '', forceString: true }],
    fileParameters: [{ name: '', path: '' }],
    valueFiles: [''],
    apiVersions: [''],
    values: '',
    releaseName: '',
    namespace: '',
    ignoreMissingValueFiles: true,
    skipCrds: true,
    skipSchemaValidation: true,
  },
  kustomize: {
    images: [''],
    components: [''],
    replicas: [{ name: '' }],
    patches: [{ path: '', patch: '', target: {} }],
    commonLabels: { '*': '' },
    commonAnnotations: { '*': '' },
    namePrefix: '',
    nameSuffix: '',
    namespace: '',
  },
  directory: { recurse: true, include: '', exclude: '' },
  plugin: { name: '', env: [{ name: '', value: '' }] },
};

/** A map that several files give, as a JSON merge patch joins them. Each member is the field that wins. */
class MergedField extends SpecField {
  /** A later one wins. */
  readonly layers: readonly SpecField[];

  constructor(shown: SpecField, layers: readonly SpecField[]) {
    super(shown.resource, shown.path);
    this.layers = layers;
  }

  override at(...[step, ...rest]: Path): SpecField {
    if (step === undefined) return this;
    const written = this.layers.map((layer) => layer.at(step)).filter((one) => writtenAt(one) !== undefined);
    const maps = written.slice(written.findLastIndex(({ value }) => !isJsonObject(value)) + 1);
    const last = written.at(-1) ?? super.at(step);
    return (maps.length > 1 ? new MergedField(last, maps) : last).at(...rest);
  }

  override get value(): Json {
    const keys = new Set(this.layers.flatMap(({ object }) => Object.keys(object ?? {})));
    const members = [...keys].map((key) => [key, this.at(key).value]);
    return Object.fromEntries(members.filter(([, value]) => value !== undefined));
  }
}

function writtenAt({ resource, path }: SpecField): Json | undefined {
  return valueAt(resource.written, path);
}

/** The fields that give parts of a value, of which a later one wins. */
export function layersOf(field: SpecField): readonly SpecField[] {
  return field instanceof MergedField ? field.layers : [field];
}

/** A source with the `.argocd-source` files of its directory laid over it. Throws a `Refusal`. */
export function withSourceFiles(
  source: SpecField,
  directory: string,
  repository: RepositoryView,
  { resource: { id } }: KnownObject,
): { source: SpecField; files: string[] } {
  const find = (suffix: string): string | undefined => {
    const file = repository.find(directory, `.argocd-source${suffix}.yaml`);
    return file !== undefined && repository.tree.typeOf(file) === 'file' ? file : undefined;
  };
  // Outside Argo CD's own namespace, an Application's name starts with its namespace.
  const files = [find(''), find(`-${id.namespace}_${id.name}`) ?? find(`-${id.name}`)].flatMap((file) => file ?? []);
  const layers = files.map((file) => {
    const [{ value, span, findings } = EMPTY_DOCUMENT] = repository.tree.documentsOf(file);
    const members = Object.entries(isJsonObject(value) ? value : {}).filter(([key]) => !FIXED.has(key));
    const origin = { file, document: span, within: [] };
    const layer = new SpecField({ id, written: Object.fromEntries(members), origin });
    if (!isJsonObject(value)) {
      const cause =
        (value === undefined && findings[0]?.message) || (value === null ? 'it is empty' : 'it is not a map');
      throw refusedSetting(
        layer,
        `Argo CD cannot read this file: ${cause}`,
        'Write a map of source fields, or remove the file.',
      );
    }
    requireShape(layer, SOURCE_SHAPE);
    return layer;
  });
  return { source: layers.length > 0 ? new MergedField(source, [source, ...layers]) : source, files };
}

/** No schema judges these files, and Argo CD fails on a value of the wrong type. */
function requireShape(field: SpecField, shape: Json | undefined): void {
  const { value } = field;
  if (value === undefined || shape === undefined) return;
  const wanted = nameOfType(shape);
  if (nameOfType(value) !== wanted) {
    const message = `${formatPath(field.path)} is ${nameOfType(value)}, and Argo CD refuses all but ${wanted}`;
    const needsQuotes = typeof shape === 'string' && typeof value !== 'object';
    throw refusedSetting(field, message, needsQuotes ? 'Put it in quotes.' : `Write ${wanted} here.`);
  }
  if (isJsonArray(shape)) for (const item of field.items) requireShape(item, shape[0]);
  if (isJsonObject(shape))
    for (const key of Object.keys(field.object ?? {})) requireShape(field.at(key), ownValue(shape, key) ?? shape['*']);
}

function nameOfType(value: Json): string {
  if (typeof value === 'object') return isJsonArray(value) ? 'a list' : 'a map';
  return typeof value === 'bigint' ? 'a number' : `a ${typeof value}`;
}
