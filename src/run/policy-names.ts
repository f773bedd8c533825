import { nearest } from '../model/nearest.ts';
import type { Project } from '../model/project.ts';
import { UsageError } from '../model/usage-error.ts';
import { quote } from '../model/wording.ts';
import { isOfKind, POLICY } from '../rules/policy/bindings.ts';
import { isPolicyRule, ruleOfPolicy } from '../rules/policy/index.ts';
import type { Options } from './options.ts';
import { didYouMean } from './options-setting.ts';

/** A name in the config file is known to be wrong only when everything that the file speaks of was read. */
export function checkPolicyNames({ rules, overrides, given, shard, trust }: Options, project: Project): void {
  const named = [rules, ...overrides.map((override) => override.rules)].flatMap(Object.keys).filter(isPolicyRule);
  const isNarrowed = [given.paths, given.exclude, given.policies].some((value) =>
    String(value ?? '')
      .trim()
      .replace(/^\.$/, ''),
  );
  const isWhole =
    !isNarrowed && !shard && trust !== 'base' && project.findings.length === 0 && project.unchecked.length === 0;
  if (named.length === 0 || !isWhole || project.part.leftOut.size > 0) return;
  const resources = [...project.targets.flatMap((target) => target.resources), ...(project.policies?.resources ?? [])];
  const known = resources.filter((resource) => isOfKind(resource, POLICY)).map(({ id }) => ruleOfPolicy(id.name));
  const unknown = named.find((rule) => !known.includes(rule));
  if (unknown === undefined) return;
  const hint = didYouMean(nearest(unknown, known)) ?? 'no policy has that name';
  throw new UsageError(`the config file names the unknown rule ${quote(unknown)}; ${hint}`);
}
