import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { COMMANDS } from '../../src/cli/arguments.ts';
import { REASONS, SEVERITIES } from '../../src/model/finding.ts';
import { EXIT } from '../../src/model/outcome.ts';
import { allRules } from '../../src/rules/index.ts';
import { OPTIONS, optionsOn } from '../../src/run/options/table.ts';
import { repositoryRoot } from '../support/workspace.ts';

/** Each public name on a line, so that a difference shows just what was lost or added. */
export function publicNames() {
  const { inputs, outputs } = parse(readFileSync(join(repositoryRoot, 'action.yml'), 'utf8'));
  const [hook] = parse(readFileSync(join(repositoryRoot, '.pre-commit-hooks.yaml'), 'utf8'));
  const options = Object.values(OPTIONS);
  // The default release follows Kubernetes.
  const withDefault = options.filter((option) => 'default' in option && option !== OPTIONS.minor);
  return [
    ...Object.keys(inputs).map((name) => `input ${name}`),
    ...Object.keys(outputs).map((name) => `output ${name}`),
    `hook ${hook.id}`,
    ...COMMANDS.flatMap(({ name, flags }) => [`command ${name}`, ...flags.map((flag) => `flag ${name} --${flag}`)]),
    ...Object.entries(EXIT).map(([meaning, code]) => `exit ${code} ${meaning}`),
    ...optionsOn('config').map(({ name }) => `key ${name}`),
    ...options.flatMap(({ name, type }) => (type.choices ?? []).map((choice) => `choice ${name} ${choice}`)),
    ...withDefault.map((option) => `default ${option.name} ${JSON.stringify(option.default)}`),
    ...SEVERITIES.map((severity) => `severity ${severity}`),
    ...REASONS.map((reason) => `reason ${reason}`),
    ...allRules.map(({ id }) => `rule ${id}`).sort(),
  ];
}
