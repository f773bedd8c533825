import { INTERNAL_ERROR, SEVERITIES } from '../../model/finding.ts';
import type { JsonObject } from '../../model/json.ts';
import { quote } from '../../model/wording.ts';
import type { PlaceholderValues } from '../../read/substitute.ts';
import { allRules } from '../../rules/index.ts';
import { FAMILY_PATTERNS, nearestRule, RULE_IDS } from '../../rules/names.ts';
import { isPolicyRule, POLICY_RULE_PATTERN } from '../../rules/policy/index.ts';
import type { RuleLevels } from '../../verdict/levels.ts';
import { didYouMean, type Setting } from './setting.ts';
import {
  listOfMaps,
  names,
  oneOf,
  optionalSetting,
  pathPatterns,
  requiredSetting,
  text,
  type ValueType,
} from './value-types.ts';

interface OverrideSetting {
  readonly paths?: readonly string[];
  readonly kinds?: readonly string[];
  readonly rules: RuleLevels;
}

const level = orOff(SEVERITIES);

export const catalogueLevel: ValueType<'error' | 'warning' | 'off'> = orOff(['error', 'warning']);

/** YAML 1.1 reads a bare `off` as false. */
function orOff<const T extends string>(others: readonly T[]): ValueType<T | 'off'> {
  const type = oneOf([...others, 'off']);
  const schema = { enum: [...others, 'off', false] };
  return { ...type, schema, read: (setting) => (setting.value === false ? 'off' : type.read(setting)) };
}
const RULE_KEYS = [...RULE_IDS, ...FAMILY_PATTERNS];

/** The parts of the JSON Schema that it uses more than once. */
export function schemaDefinitions(): JsonObject {
  const describe = (description: string): JsonObject => ({ description, allOf: [{ $ref: '#/definitions/level' }] });
  const properties = Object.fromEntries([
    ...allRules
      .filter(({ id }) => id !== INTERNAL_ERROR)
      .map(({ id, summary, severity }) => [id, describe(`${summary} Default: ${severity}.`)]),
    ...FAMILY_PATTERNS.map((pattern) => [pattern, describe('Every rule of this family that is not listed by its id.')]),
  ]);
  return {
    level: level.schema,
    rules: {
      type: 'object',
      properties,
      patternProperties: { [POLICY_RULE_PATTERN]: describe('The policy of this name.') },
      additionalProperties: false,
    },
  };
}

export const ruleLevels: ValueType<RuleLevels> = {
  arity: 'one',
  schema: { allOf: [{ $ref: '#/definitions/rules' }] },
  read: (setting) => Object.fromEntries(setting.keys().map((key) => [key, readLevel(setting, key)])),
};

function readLevel(rules: Setting, key: string): RuleLevels[string] {
  if (key === INTERNAL_ERROR)
    rules.rejectKey(key, `${key} is always an error, because its object was not checked; exclude the file instead`);
  if (!RULE_KEYS.includes(key) && !isPolicyRule(key)) rules.rejectKey(key, describeUnknownRule(key, RULE_KEYS));
  const setting = rules.at(key);
  return level.read(setting);
}

const OVERRIDE_KEYS = {
  paths: { description: 'The files, directories or globs that it applies to.', ...pathPatterns(1).schema },
  kinds: { description: 'The kinds that it applies to, such as Deployment.', ...names.schema },
  rules: { description: 'The severities that hold there.', ...ruleLevels.schema },
};

export const overrideList: ValueType<readonly OverrideSetting[]> = {
  arity: 'many',
  schema: listOfMaps(OVERRIDE_KEYS, { required: ['rules'], anyOf: [{ required: ['paths'] }, { required: ['kinds'] }] }),
  read: (setting) => setting.items().map(readOverride),
};

function readOverride(override: Setting): OverrideSetting {
  override.allowKeys(Object.keys(OVERRIDE_KEYS));
  const paths = optionalSetting(override, 'paths', pathPatterns(1));
  const kinds = optionalSetting(override, 'kinds', names);
  if (!paths && !kinds) override.reject(`${override.label} needs "paths" or "kinds" to say where it applies`);
  return { paths, kinds, rules: requiredSetting(override, 'rules', ruleLevels) };
}

const NAME = /^\w+$/;

export const variableValues: ValueType<PlaceholderValues> = {
  arity: 'one',
  schema: {
    type: 'object',
    propertyNames: { pattern: NAME.source },
    additionalProperties: { type: ['string', 'number', 'boolean'] },
  },
  read(setting): PlaceholderValues {
    // The usual message would quote the text, which may be a Secret's value.
    if (typeof setting.value === 'string') setting.reject(`${setting.label} must be a map of names to values`);
    return Object.fromEntries(setting.keys().map((name) => [name, readValue(setting, name)]));
  },
};

function readValue(variables: Setting, name: string): string {
  if (!NAME.test(name)) {
    const shown = /[:=]/.test(name) ? 'this' : quote(name);
    variables.rejectKey(name, `${shown} cannot name a variable; use only letters, digits and _`);
  }
  const setting = variables.at(name);
  if (typeof setting.value === 'string') return setting.value;
  if (typeof setting.value === 'object') return setting.expected('text, a number or a boolean', 'put it in quotes');
  // The value is taken as it is spelt, so that 1.30 keeps its 0. An alias or an anchor is no part of the value.
  return /^[*&!]/.test(setting.spelling) ? String(setting.value) : setting.spelling;
}

export function describeUnknownRule(name: string, known: readonly string[]): string {
  return `unknown rule ${quote(name)}; ${didYouMean(nearestRule(name, known)) ?? '`manifest-gate rules` lists them all'}`;
}

/** A directory for each artifact, which goes by its `oci://` address or by the name of an OCIRepository that no file holds. */
export const artifactRoots: ValueType<Readonly<Record<string, string>>> = {
  arity: 'one',
  schema: { type: 'object', additionalProperties: text.schema },
  read: (setting) =>
    Object.fromEntries(setting.keys().map((key) => [key, setting.at(key).pathToRead(text.read(setting.at(key)))])),
};
