import type { GeneratedApplication } from '../../kube/deployers.ts';
import {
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
import type { InlineValues } from '../../model/rendering.ts';
import { quote } from '../../model/wording.ts';
import { type DeployingObject, knownObject } from '../deploying-object.ts';
import { notReproducible, Refusal, refusedByController, type SpecField } from '../spec-field.ts';
import { Generators, generatorType, MOST_APPLICATIONS, type ParameterSet, yamlValueOf } from './generators.ts';
import { downloadsFor } from './git-paths.ts';
import { ControllerFault, isGoTrue, NotGenerated } from './go-values.ts';
import { ParameterMarks } from './parameter-marks.ts';
import { SetTemplates } from './set-template.ts';

/** Whether the set needs the cluster Secrets, which any unit of its cluster may bring. */
export function usesClusters({ spec }: DeployingObject): boolean {
  return stringifyJson(spec.at('generators').value ?? null).includes('"clusters":');
}

/** The Applications that the controller makes of a set, and why others cannot be told. */
export async function generateApplications(set: DeployingObject): Promise<(DeployingObject | Refusal)[]> {
  const { spec } = set;
  const entries = spec.at('generators').items;
  if (entries.length === 0) return [notReproducible(spec.at('generators'), 'it has no generator')];
  if (!spec.at('template').object) return [notReproducible(spec.at('generators'), 'it has no template')];
  const templates = new SetTemplates(spec);
  const generators = new Generators(set, templates, await downloadsFor(set));
  const generated = new Map<string, GeneratedApplication>();
  const findsPath = (path: Path): boolean => [...generated.values()].some((one) => namesExistingPath(one, path, set));
  return entries.flatMap((generator) =>
    generatedAt(generator, () =>
      generators.run(generator).flatMap((parameters) =>
        generatedAt(
          spec.at('template'),
          () => {
            if (generated.size >= MOST_APPLICATIONS)
              throw new NotGenerated(`it gives more than ${MOST_APPLICATIONS} Applications`);
            const resource = applicationOf(
              spec,
              generator.at(generatorType(generator), 'template'),
              parameters,
              templates,
              findsPath,
            );
            const { name } = resource.id;
            if (generated.has(name)) throw new ControllerFault(`it gives two Applications the name ${quote(name)}`);
            generated.set(name, resource);
            return [{ ...set, ...knownObject(resource, set.file), holder: set.holder }];
          },
          parameters.isAssumed,
        ),
      ),
    ),
  );
}

function generatedAt<T>(at: SpecField, generate: () => T[], isAssumed: boolean = false): (T | Refusal)[] {
  try {
    return generate();
  } catch (error) {
    if (error instanceof Refusal) return [error];
    if (!(error instanceof NotGenerated)) throw error;
    return [
      (error instanceof ControllerFault && !isAssumed ? refusedByController : notReproducible)(at, error.message),
    ];
  }
}

function applicationOf(
  spec: SpecField,
  own: SpecField,
  given: ParameterSet,
  templates: SetTemplates,
  findsPath: (path: Path) => boolean,
): GeneratedApplication {
  const { parameters, files, isAssumed } = given;
  const [shared, patchField] = [spec.at('template'), spec.at('templatePatch')];
  const template = withGapsFilled(own.object ?? {}, shared.object ?? {});
  const fill = (): { written: JsonObject; patch: JsonObject } => {
    const filled = Object.keys(parameters).length > 0 ? templates.fillAll(template, parameters) : template;
    const patch = yamlValueOf(templates.fill(patchField.text ?? '', parameters));
    if (patch !== null && !isJsonObject(patch)) throw new ControllerFault('its templatePatch does not give a YAML map');
    return { written: patched(objectOrEmpty(filled), patch ?? {}, []), patch: patch ?? {} };
  };
  const { written, patch } = fill();
  const name = valueAt(written, ['metadata', 'name']);
  if (typeof name !== 'string' || name === '') throw new ControllerFault('it gives an Application no name');
  if (isAssumed && /<no value>|\{\{\s*metadata\./.test(stringifyJson([name, written.spec ?? null])))
    throw new NotGenerated("the files do not tell the labels and annotations of Argo CD's own cluster");
  const set = spec.resource;
  const pathsOf = (path: Path): Path[] => [
    ...(valueAt(patch, path) === undefined ? [] : [patchField.path]),
    ...(isGoTrue(own.at(...path).value) ? [own.at(...path).path] : []),
    ...(shared.at(...path).value === undefined ? [] : [shared.at(...path).path]),
  ];
  const nearest = (path: Path): Path =>
    pathsOf(path)[0] ?? (path.length > 1 ? nearest(path.slice(0, -1)) : shared.path);
  let traced: { marks: ParameterMarks; marked: JsonObject } | undefined;
  const trace = (): NonNullable<typeof traced> => {
    const marks = new ParameterMarks(parameters);
    return { marks, marked: unlessRefused(() => templates.marking(marks, fill).written) ?? {} };
  };
  const parametersAt = (path: Path): InlineValues[] => {
    traced ??= trace();
    const { marks, marked } = traced;
    const within = (value: Json | undefined, under: Path): InlineValues[] => {
      const found = marks.find(value);
      if (!found) return membersOf(value).flatMap(([step, member]) => within(member, [...under, step]));
      // The rest of a path may be misspelt, unless it serves another Application.
      const isAtFault =
        found.surroundings === 'none' || (isPathField(path) ? findsPath(path) : found.surroundings === 'plain');
      const field = isAtFault ? given.fieldOf(found.parameter) : undefined;
      return field ? [{ under, at: { resource: field.resource, path: field.path } }] : [];
    };
    const value = valueAt(marked, path);
    const isYaml = typeof value === 'string' && path.at(-2) === 'helm' && path.at(-1) === 'values';
    return within(isYaml ? yamlValueOf(value) : value, []);
  };
  return {
    id: { ...set.id, kind: 'Application', name },
    written,
    origin: set.origin,
    generation: {
      set,
      files,
      isAssumed,
      pathInSet: nearest,
      isCombined: (path) => pathsOf(path).length > 1,
      parametersAt,
    },
  };
}

/** Undefined where the marks break the templatePatch, or the templates have taken too many steps. */
function unlessRefused<T>(generate: () => T): T | undefined {
  try {
    return generate();
  } catch (error) {
    if (error instanceof NotGenerated) return undefined;
    throw error;
  }
}

function isPathField(path: Path): boolean {
  return path.at(-1) === 'path' || path.at(-2) === 'valueFiles';
}

/** Whether a source's `path`, or one of its `valueFiles`, is in this repository. */
function namesExistingPath({ written }: GeneratedApplication, path: Path, { repository }: DeployingObject): boolean {
  const textAt = (steps: Path): string => scalarText(valueAt(written, steps));
  const chart = path.at(-2) === 'valueFiles' ? textAt([...path.slice(0, -3), 'path']) : '';
  const from = repository.find(repository.root, chart) ?? repository.root;
  return repository.find(from, textAt(path).replace(/^\$[^/]+/, '')) !== undefined;
}

/** A generator's template wins wherever it is not empty. The controller holds `valuesObject` as one value. */
function withGapsFilled(own: JsonObject, shared: JsonObject): JsonObject {
  const members = Object.entries(own).flatMap(([key, value]): [string, Json][] => {
    const other = ownValue(shared, key);
    if (isJsonObject(value) && isJsonObject(other) && key !== 'valuesObject')
      return [[key, withGapsFilled(value, other)]];
    return isGoTrue(value) ? [[key, value]] : [];
  });
  return { ...shared, ...Object.fromEntries(members) };
}

/** No list of an Application's spec has a merge key, so a strategic merge replaces each. */
function patched(target: JsonObject, patch: JsonObject, path: Path): JsonObject {
  const members = Object.entries(patch).map(([key, value]): [string, Json] => {
    if (/^\$(?:patch|retainKeys|setElementOrder|deleteFromPrimitiveList)/.test(key))
      throw new NotGenerated(`its templatePatch has the directive ${quote(key)}`);
    const old = ownValue(target, key);
    if (!isJsonObject(value)) return [key, value];
    if (isJsonObject(old) && path.includes('valuesObject'))
      throw new NotGenerated('its template and its templatePatch set the same map within valuesObject');
    return [key, patched(objectOrEmpty(old), value, [...path, key])];
  });
  const merged = Object.entries({ ...target, ...Object.fromEntries(members) });
  return Object.fromEntries(merged.filter(([, value]) => value !== null));
}
