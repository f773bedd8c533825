import type { RuleLevels } from '../engine/diagnosis/levels.ts';
import { INTERNAL_ERROR } from '../engine/internal-error.ts';
import { SEVERITIES } from '../model/finding.ts';
import type { JsonObject } from '../model/json.ts';
import { quote } from '../model/wording.ts';
import { allRules } from '../rules/index.ts';
import { FAMILY_PATTERNS, RULE_IDS } from '../rules/names.ts';
import { isPolicyRule, POLICY_RULE_PATTERN } from '../rules/policy/index.ts';
import type { Setting } from './options-setting.ts';
import { names, oneOf, pathPatterns, type ValueType } from './options-types.ts';
import { describeUnknownRule } from './rule-names.ts';

interface Override {
  readonly paths?: readonly string[];
  readonly kinds?: readonly string[];
  readonly rules: RuleLevels;
}

const level = oneOf([...SEVERITIES, 'off']);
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
    level: { enum: [...SEVERITIES, 'off', false] },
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
  // YAML 1.1 reads a bare `off` as false.
  return setting.value === false ? 'off' : level.read(setting);
}

const OVERRIDE_KEYS = {
  paths: { description: 'The files, directories or globs that it applies to.', ...pathPatterns(1).schema },
  kinds: { description: 'The kinds that it applies to, such as Deployment.', ...names.schema },
  rules: { description: 'The severities that hold there.', ...ruleLevels.schema },
};

export const overrideList: ValueType<readonly Override[]> = {
  arity: 'many',
  schema: {
    type: 'array',
    items: {
      type: 'object',
      properties: OVERRIDE_KEYS,
      required: ['rules'],
      anyOf: [{ required: ['paths'] }, { required: ['kinds'] }],
      additionalProperties: false,
    },
  },
  read: (setting) => setting.items().map(readOverride),
};

function readOverride(override: Setting): Override {
  override.allowKeys(Object.keys(OVERRIDE_KEYS));
  const paths = optional(override, 'paths', pathPatterns(1));
  const kinds = optional(override, 'kinds', names);
  if (!paths && !kinds) override.reject(`${override.label} needs "paths" or "kinds" to say where it applies`);
  return { paths, kinds, rules: required(override, 'rules', ruleLevels) };
}

export function optional<T>(parent: Setting, key: string, type: ValueType<T>): T | undefined {
  const setting = parent.at(key);
  return setting.isSet ? type.read(setting) : undefined;
}

export function required<T>(parent: Setting, key: string, type: ValueType<T>): T {
  return optional(parent, key, type) ?? parent.reject(`${parent.label} needs ${quote(key)}`);
}
