import { posix } from 'node:path';
import type { LabelSelector } from '../../kube/generated/meta-v1.ts';
import { isEmptySelector, selects } from '../../kube/label-selector.ts';
import {
  isJsonArray,
  isJsonObject,
  type Json,
  type JsonObject,
  membersOf,
  objectOrEmpty,
  ownValue,
  scalarText,
  stringifyJson,
} from '../../model/json.ts';
import { type Path, valueAt } from '../../model/path.ts';
import { isRemoteFile } from '../../model/remote.ts';
import type { Resource } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import { readDocuments } from '../../yaml/read.ts';
import type { DeployingObject } from '../deploying-object.ts';
import type { RepositoryView } from '../repository.ts';
import { Refusal, SpecField } from '../spec-field.ts';
import { clustersKnownTo, OWN_SERVER } from './clusters.ts';
import {
  downloadKeyOf,
  type GitDownloads,
  matchedDirectories,
  matchedFiles,
  sourceMatchOfGenerator,
} from './git-paths.ts';
import { ControllerFault, flattened, isStringMap, NotGenerated, normalizedName, stringMap } from './go-values.ts';
import { MissingKey, type SetTemplates } from './set-template.ts';

export const MOST_APPLICATIONS = 2000;
const DEEPEST_GENERATOR = 2;

/** What a generator gives for one Application. */
export interface ParameterSet {
  readonly parameters: JsonObject;
  /** The files and pieces that they come from, besides the ApplicationSet's. */
  readonly files: readonly string[];
  /** It is for Argo CD's own cluster, which may have a Secret that the files do not show. */
  readonly isAssumed?: boolean;
  /** Where a parameter is written. One that the generator works out, such as a directory's name, is nowhere. */
  fieldOf(parameter: Path): SpecField | undefined;
}

/** `list` for `{list: …, selector: …}`. */
export function generatorType(generator: SpecField): string {
  const [type, other] = Object.keys(generator.object ?? {}).filter(
    (key) => key !== 'selector' && generator.at(key).value !== undefined,
  );
  if (type === undefined || other !== undefined) throw new NotGenerated('an entry must name exactly one generator');
  return type;
}

/** The first document of a text. Undefined where it does not parse. */
export function yamlValueOf(text: string): Json | undefined {
  const [document] = readDocuments('', text);
  return document ? document.value : null;
}

/** Runs the generators of one ApplicationSet. */
export class Generators {
  private readonly set: DeployingObject;
  private readonly downloads: GitDownloads;
  private readonly templates: SetTemplates;
  /** For each generator that another one's parameters were filled into: where it is written. */
  private readonly unfilled = new Map<Resource, SpecField>();

  constructor(set: DeployingObject, templates: SetTemplates, downloads: GitDownloads) {
    this.set = set;
    this.downloads = downloads;
    this.templates = templates;
  }

  /** `outer` has the parameters of the first generator of a matrix, which the second may use. */
  run(generator: SpecField, depth: number = 0, outer: JsonObject = {}): ParameterSet[] {
    const type = generatorType(generator);
    const selector = selectorAt(generator.at('selector'));
    const all = bounded(this.generate(type, this.filled(generator.at(type), outer), depth));
    return all.filter(({ parameters }) => {
      const pairs = flattened(parameters);
      this.templates.spend(100 + 20 * pairs.length);
      return selects(selector, Object.fromEntries(pairs));
    });
  }

  private generate(type: string, at: SpecField, depth: number): ParameterSet[] {
    if (type === 'list') return this.list(at);
    if (type === 'git') return this.git(at);
    if (type === 'clusters') return this.clusters(at);
    if (type !== 'matrix' && type !== 'merge')
      throw new NotGenerated(`the ${quote(type)} generator needs a live service`);
    if (depth >= DEEPEST_GENERATOR) throw new ControllerFault('matrix and merge generators nest only once');
    return type === 'matrix' ? this.matrix(at, depth + 1) : this.merge(at, depth + 1);
  }

  private filled(at: SpecField, outer: JsonObject): SpecField {
    if (Object.keys(outer).length === 0) return at;
    const { values, template: _, ...rest } = at.object ?? {};
    const [early] =
      Object.entries(objectOrEmpty(values)).find(([, one]) => this.isFilledBy(scalarText(one), outer)) ?? [];
    if (early !== undefined)
      throw new NotGenerated(
        `the value ${quote(early)} reads another generator, which only some releases of Argo CD allow`,
      );
    const written = { ...objectOrEmpty(this.templates.fillAll(rest, outer)), values: values ?? null };
    const filled = new SpecField({ ...at.resource, written });
    this.unfilled.set(filled.resource, at);
    return filled;
  }

  /** Finds the parameters that a field holds. Without `goTemplate`, a parameter's name is its path with dots. */
  private fieldsIn(at: SpecField): ParameterSet['fieldOf'] {
    const written = ({ resource, path }: SpecField): SpecField => {
      const outer = this.unfilled.get(resource);
      return outer ? written(outer.at(...path)) : new SpecField(resource, path);
    };
    const named = (field: SpecField, name: string): SpecField | undefined =>
      membersOf(field.value)
        .map(([key]) => {
          if (name === String(key)) return field.at(key);
          return name.startsWith(`${key}.`) ? named(field.at(key), name.slice(`${key}.`.length)) : undefined;
        })
        .find(Boolean);
    return (path) => {
      const field = this.templates.isGo ? at.at(...path) : named(at, String(path[0]));
      return field?.value === undefined ? undefined : written(field).orParent;
    };
  }

  private isFilledBy(text: string, parameters: JsonObject): boolean {
    try {
      return this.templates.fill(text, parameters, 'missingkey=error') !== text;
    } catch (error) {
      if (error instanceof MissingKey) return false;
      throw error;
    }
  }

  private list(at: SpecField): ParameterSet[] {
    if (!at.object) throw new NotGenerated('the list generator has no elements');
    const written = mapsIn(at.at('elements').value ?? [], 'elements').map((element) => {
      if (this.templates.isGo) return element;
      const { values, ...rest } = element;
      const pairs = [
        ...Object.entries(rest),
        ...Object.entries(objectOrEmpty(values)).map(([key, value]) => [`values.${key}`, value] as const),
      ];
      const [key] = pairs.find(([, value]) => typeof value !== 'string') ?? [];
      if (key !== undefined)
        throw new ControllerFault(`without goTemplate, an element's ${quote(key)} must be a string`);
      return Object.fromEntries(pairs);
    });
    const inText = yamlValueOf(at.at('elementsYaml').text ?? '');
    const elements = [...written, ...(inText === null ? [] : mapsIn(inText, 'elementsYaml'))];
    return elements.map((parameters, index) => ({
      parameters,
      files: [],
      fieldOf: index < written.length ? this.fieldsIn(at.at('elements', index)) : nowhere,
    }));
  }

  private git(at: SpecField): ParameterSet[] {
    const downloaded = this.downloads.get(downloadKeyOf(at));
    if (downloaded instanceof Refusal) throw downloaded;
    const repository = downloaded ?? this.set.repository;
    const sourceMatch = downloaded ? 'here' : sourceMatchOfGenerator(at, this.set);
    const [directories, files] = [at.at('directories').items, at.at('files').items];
    const elsewhere = new NotGenerated('the git generator reads another repository or revision');
    if (sourceMatch === 'elsewhere') throw elsewhere;
    if (directories.length + files.length === 0)
      throw new ControllerFault('the git generator has no directories or files');
    const found =
      directories.length > 0
        ? [...matchedDirectories(directories, repository)].map(([directory, file]) => ({
            parameters: this.pathParameters(at, directory),
            files: [posix.join(repository.root, file)],
            fieldOf: nowhere,
          }))
        : matchedFiles(files, repository).flatMap((file) => this.gitFile(at, file, repository));
    if (sourceMatch === 'perhaps' && found.length === 0) throw elsewhere;
    return bounded(found).map((one) => this.withValues(one, at));
  }

  private gitFile(at: SpecField, path: string, { tree, root }: RepositoryView): ParameterSet[] {
    const file = posix.join(root, path);
    const text = tree.peek(file);
    if (text === undefined || text.includes('ENC[')) throw new NotGenerated(`the file ${quote(path)} cannot be read`);
    this.templates.spend(text.length);
    const [document] = readDocuments(file, text);
    const value = document ? document.value : null;
    const own = this.pathParameters(at, posix.dirname(path), posix.basename(path));
    return mapsIn(isJsonArray(value) ? value : [value === null ? {} : (value ?? '')], path).map((written, index) => {
      const origin = {
        file,
        document: document?.span ?? { start: 0, end: 0 },
        within: isJsonArray(value) ? [index] : [],
      };
      const inFile = this.fieldsIn(new SpecField({ id: this.set.resource.id, written, origin }));
      return {
        parameters: { ...(this.templates.isGo ? written : Object.fromEntries(flattened(written))), ...own },
        files: [file],
        fieldOf: (parameter) =>
          Object.hasOwn(own, parameter[0] ?? '') || isRemoteFile(file) ? undefined : inFile(parameter),
      };
    });
  }

  private pathParameters(at: SpecField, path: string, filename?: string): JsonObject {
    const prefix = at.at('pathParamPrefix').text;
    const [basename, segments] = [posix.basename(path), path.split('/')];
    const names = {
      basename,
      basenameNormalized: normalizedName(basename),
      ...(filename && { filename, filenameNormalized: normalizedName(filename) }),
    };
    if (this.templates.isGo) {
      const parameters = { path: { path, segments, ...names } };
      return prefix ? { [prefix]: parameters } : parameters;
    }
    const key = prefix ? `${prefix}.path` : 'path';
    const steps = segments.map((step, index) => [`${key}[${index}]`, step]);
    return Object.fromEntries([[key, path], ...flattened(names, [key]), ...steps]);
  }

  private clusters(at: SpecField): ParameterSet[] {
    const selector = selectorAt(at.at('selector'));
    const clusters = clustersKnownTo(this.set, (labels) => selects(selector, labels));
    const found: ParameterSet[] = clusters.map(({ name, server, project, labels, annotations, file, secret }) => {
      const maps = Object.entries({ labels, annotations }).filter(([, map]) => Object.keys(map).length > 0);
      const metadata = Object.fromEntries(maps.map(([key, map]) => [key, stringMap({ ...map })]));
      const parameters = { name, nameNormalized: normalizedName(name), server, project, metadata };
      return {
        parameters: this.templates.isGo ? parameters : Object.fromEntries(flattened(parameters)),
        files: [file],
        fieldOf: secret ? this.fieldsIn(new SpecField(secret)) : nowhere,
      };
    });
    if (isEmptySelector(selector) && !clusters.some(({ server }) => server === OWN_SERVER)) {
      const parameters = { name: 'in-cluster', nameNormalized: 'in-cluster', server: OWN_SERVER, project: '' };
      found.push({ parameters, files: [], isAssumed: true, fieldOf: nowhere });
    }
    if (at.at('flatList').isTrue) throw new NotGenerated('flatList gives the clusters in no fixed order');
    return found.map((one) => this.withValues(one, at));
  }

  private withValues(set: ParameterSet, at: SpecField): ParameterSet {
    const written = Object.entries(at.at('values').object ?? {});
    if (written.length === 0) return set;
    const values = Object.fromEntries(
      written.map(([key, one]) => [key, this.templates.fill(scalarText(one), set.parameters)]),
    );
    const more = this.templates.isGo ? { values: stringMap(values) } : Object.fromEntries(flattened({ values }));
    const inValues = this.fieldsIn(at);
    const fieldOf = (path: Path): SpecField | undefined =>
      (Object.hasOwn(more, path[0] ?? '') ? inValues : set.fieldOf)(path);
    return { ...set, parameters: { ...set.parameters, ...more }, fieldOf };
  }

  private matrix(at: SpecField, depth: number): ParameterSet[] {
    const [first, second, third] = at.at('generators').items;
    if (!first || !second || third) throw new ControllerFault('a matrix takes exactly two generators');
    const product: ParameterSet[] = [];
    for (const outer of this.run(first, depth)) {
      for (const inner of this.run(second, depth, outer.parameters)) {
        const [clash] =
          Object.entries(this.templates.isGo ? {} : inner.parameters).find(
            ([key, value]) => (ownValue(outer.parameters, key) ?? value) !== value,
          ) ?? [];
        if (clash) throw new ControllerFault(`the generators of a matrix give different values for ${quote(clash)}`);
        product.push(overlaid(inner, outer));
      }
      bounded(product);
    }
    return product;
  }

  private merge(at: SpecField, depth: number): ParameterSet[] {
    const keys = at.at('mergeKeys').texts;
    const [base, ...others] = at.at('generators').items.map((generator) => {
      const all = this.run(generator, depth);
      const keyOf = ({ parameters }: ParameterSet): string =>
        stringifyJson(keys.map((key) => ownValue(parameters, key) ?? null));
      const byKey = new Map(all.map((one) => [keyOf(one), one]));
      if (byKey.size < all.length) throw new ControllerFault('a generator of a merge gives the same mergeKeys twice');
      return byKey;
    });
    if (!base || others.length === 0 || keys.length === 0)
      throw new ControllerFault('a merge takes mergeKeys and at least two generators');
    return [...base].map(([key, first]) => others.flatMap((other) => other.get(key) ?? []).reduce(overlaid, first));
  }
}

function nowhere(): undefined {
  return undefined;
}

function bounded<T>(all: T[]): T[] {
  if (all.length > MOST_APPLICATIONS) throw new NotGenerated(`it gives more than ${MOST_APPLICATIONS} Applications`);
  return all;
}

function mapsIn(value: Json | undefined, name: string): readonly JsonObject[] {
  if (isJsonArray(value) && value.every(isJsonObject)) return value;
  throw new ControllerFault(`${quote(name)} does not hold maps of parameters`);
}

function overlaid(below: ParameterSet, above: ParameterSet): ParameterSet {
  return {
    parameters: mergedParameters(below.parameters, above.parameters),
    files: [...below.files, ...above.files],
    isAssumed: below.isAssumed || above.isAssumed,
    fieldOf: (path) => (valueAt(above.parameters, path) === undefined ? below : above).fieldOf(path),
  };
}

function mergedParameters(below: JsonObject, above: JsonObject): JsonObject {
  const members = Object.entries(above).map(([key, value]) => {
    const old = ownValue(below, key);
    return [key, isJsonObject(old) && isJsonObject(value) ? mergedParameters(old, value) : value];
  });
  const merged = { ...below, ...Object.fromEntries(members) };
  return isStringMap(below) ? stringMap(merged) : merged;
}

function selectorAt(at: SpecField): LabelSelector {
  const labels = Object.entries(at.at('matchLabels').object ?? {});
  const matchExpressions = at.at('matchExpressions').items.map((one) => {
    const operator = one.at('operator').text ?? '';
    if (!['In', 'NotIn', 'Exists', 'DoesNotExist'].includes(operator))
      throw new NotGenerated(`the gate does not know the selector's operator ${quote(operator)}`);
    return {
      key: one.at('key').text ?? '',
      operator,
      values: one.at('values').items.map(({ value }) => scalarText(value)),
    };
  });
  return { matchLabels: Object.fromEntries(labels.map(([key, value]) => [key, scalarText(value)])), matchExpressions };
}
