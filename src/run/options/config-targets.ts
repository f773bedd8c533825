import { DEPLOYER_NAMES, type DeployerName } from '../../model/deployer.ts';
import { isJsonObject, type JsonObject } from '../../model/json.ts';
import { listOf, quote } from '../../model/wording.ts';
import type { TargetDefinition } from '../../plan/listed-targets.ts';
import type { Setting } from './setting.ts';
import {
  listOfMaps,
  names,
  oneOf,
  optionalSetting,
  pathPatterns,
  requiredSetting,
  searchPaths,
  text,
  type ValueType,
} from './value-types.ts';

const path: ValueType<string> = {
  ...text,
  read: (setting) => setting.pathToRead(text.read(setting)),
};

const map: ValueType<JsonObject> = {
  arity: 'one',
  schema: { type: 'object' },
  read: (setting) => (isJsonObject(setting.value) ? setting.value : setting.expected('a map')),
};

function matching(pattern: RegExp, maxLength: number, what: string): ValueType<string> {
  return {
    arity: 'one',
    schema: { type: 'string', pattern: pattern.source, maxLength },
    read(setting): string {
      const value = text.read(setting);
      const fits = value.length <= maxLength && pattern.test(value);
      return fits ? value : setting.expected(`at most ${maxLength} ${what}, with a letter or digit at each end`);
    },
  };
}

const namespace = matching(/^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/, 63, 'lower-case letters, digits and hyphens');
const release = matching(/^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$/, 53, 'lower-case letters, digits, dots and hyphens');

export const deployerName: ValueType<DeployerName> = oneOf(DEPLOYER_NAMES);

const KEYS = {
  name: { description: 'Its name in reports, and its directory in the bundle.', ...text.schema },
  deployer: { description: 'What applies it.', ...deployerName.schema },
  cluster: {
    description: 'The cluster that it goes to, or several. Its targets are judged together.',
    ...names.schema,
  },
  paths: { description: 'The files, directories or globs that it is made of.', ...searchPaths.schema },
  exclude: { description: 'Paths or globs to leave out of it.', ...pathPatterns(0).schema },
  chart: { description: 'The directory of a Helm chart.', ...path.schema },
  values: { description: "The chart's values files. A later one wins.", ...searchPaths.schema },
  set: { description: 'Values that win over the files, nested as in a values file.', ...map.schema },
  release: { description: "The name of the chart's release.", ...release.schema },
  namespace: { description: "The chart's release namespace, or one for all of a kustomization.", ...namespace.schema },
  'api-versions': { description: 'What the chart finds in .Capabilities beside the built-in APIs.', ...names.schema },
  kustomization: { description: 'The directory of a kustomization.', ...path.schema },
};

const COMMON_KEYS = ['name', 'deployer', 'cluster'];

/** The key that says what a target is made of, and the keys that go with it. */
const FORMS = new Map([
  ['paths', ['exclude']],
  ['chart', ['values', 'set', 'release', 'namespace', 'api-versions']],
  ['kustomization', ['namespace']],
]);

const forms = [...FORMS].map(([form, keys]) => ({
  required: [form],
  propertyNames: { enum: [...COMMON_KEYS, form, ...keys] },
}));

export const targetList: ValueType<readonly TargetDefinition[]> = {
  arity: 'many',
  schema: listOfMaps(KEYS, { required: ['name'], oneOf: forms }),
  read(setting): TargetDefinition[] {
    const taken = new Set<string>();
    return setting.items().map((item) => {
      const target = {
        ...readTarget(item),
        deployer: optionalSetting(item, 'deployer', deployerName),
        clusters: optionalSetting(item, 'cluster', names),
      };
      if (taken.has(target.name)) item.at('name').reject(`two targets are named ${quote(target.name)}`);
      taken.add(target.name);
      return target;
    });
  },
};

function readTarget(target: Setting): TargetDefinition {
  target.allowKeys(Object.keys(KEYS));
  const name = requiredSetting(target, 'name', text);
  const form = formOf(target);
  if (form === 'paths') {
    const paths = requiredSetting(target, form, searchPaths);
    return { name, paths, exclude: optionalSetting(target, 'exclude', pathPatterns(0)) };
  }
  const shared = { name, namespace: optionalSetting(target, 'namespace', namespace) };
  if (form === 'kustomization') return { ...shared, kustomization: requiredSetting(target, form, path) };
  return {
    ...shared,
    chart: requiredSetting(target, form, path),
    values: optionalSetting(target, 'values', searchPaths) ?? [],
    set: optionalSetting(target, 'set', map),
    release: optionalSetting(target, 'release', release),
    apiVersions: optionalSetting(target, 'api-versions', names),
  };
}

function formOf(target: Setting): string {
  const keys = target.keys().filter((key) => target.at(key).isSet);
  const form = keys.find((key) => FORMS.has(key));
  if (form === undefined) return target.reject(`${target.label} needs ${listOf([...FORMS.keys()].map(quote), 'or')}`);
  const stray = keys.find((key) => ![...COMMON_KEYS, form].includes(key) && !FORMS.get(form)?.includes(key));
  return stray === undefined
    ? form
    : target.rejectKey(stray, `${quote(stray)} does not go with ${quote(form)} in one target`);
}
