import { type FieldSite, type Finding, isFieldSite, type Site, sitesOf } from '../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, stringifyJson } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import { PLACEHOLDER_OR_ESCAPE, placeholdersIn, variableOf } from '../model/placeholder.ts';
import type { Project } from '../model/project.ts';
import type { Resource, Substitution } from '../model/resource.ts';
import { isSecretKey, isSecretValue } from '../model/secrets.ts';
import { quote } from '../model/wording.ts';
import type { PlacedFinding } from './scopes.ts';

/** Messages cut long values short, so a value is recognised by this many of its first characters. */
const PREFIX_LENGTH = 12;
/** A shorter value would be found in a message by chance. */
const SHORTEST_VALUE = 4;
const HIDDEN = '(hidden)';

/** Points findings at the keys as the source has them, and hides each value that also goes into a Secret. */
export function inSourceTerms(findings: readonly Finding[], { targets }: Project): readonly Finding[] {
  const substituted = targets.flatMap(({ resources }) => resources.filter(({ substitution }) => substitution));
  if (substituted.length === 0) return findings;
  const secrets = new Set(substituted.flatMap(secretVariablesOf));
  return findings.map((finding) => {
    const related = finding.related?.map((other) => ({ ...other, at: inSource(other.at) }));
    const traced = { ...finding, at: withoutSecretName(inSource(finding.at), secrets), related };
    const sites = sitesOf(traced).filter(isFieldSite);
    const [name] = sites.flatMap((site) => variablesShown(finding, site)).filter((shown) => secrets.has(shown));
    if (name === undefined) return traced;
    return {
      ...traced,
      message: `this breaks the rule once ${name} is substituted; the details are hidden, as that value goes into a Secret`,
      help: `Correct this field or the value of ${name}. "manifest-gate explain ${finding.rule}" describes the rule.`,
      related: related?.map(({ at }) => ({ at, message: 'together with this' })),
    };
  });
}

/** Reports name the object beside each finding, so a name that holds a secret value keeps its placeholder. */
function withoutSecretName(site: Site, secrets: ReadonlySet<string>): Site {
  if (!isFieldSite(site) || !site.resource.substitution) return site;
  const { id, substitution } = site.resource;
  const [name, namespace] = (['name', 'namespace'] as const).map((key) => {
    const source = valueAt(substitution.before, ['metadata', key]);
    return typeof source === 'string' && placeholdersIn(source).some((found) => secrets.has(variableOf(found)))
      ? source
      : undefined;
  });
  if (!name && !namespace) return site;
  return {
    ...site,
    resource: { ...site.resource, id: { ...id, name: name ?? id.name, namespace: namespace ?? id.namespace } },
  };
}

/** The names of the variables that go into an object's secret fields. */
export function secretVariablesOf({ id, substitution }: Resource): string[] {
  const all = [...(substitution?.values.keys() ?? [])];
  const before = substitution?.before ?? {};
  if (Object.keys(before).length === 0) return isSecretValue(id, []) ? all.map(variableOf) : [];
  return secretTexts(before, id.kind, []).flatMap(placeholdersIn).map(variableOf);
}

/** A custom resource may carry a whole Secret, so each `kind` on the way down counts. */
function secretTexts(value: Json, kind: string, path: Path): string[] {
  if (isSecretValue({ kind }, path) && path.length > 0 && (path[0] !== 'metadata' || path.length > 1))
    return [stringifyJson(value)];
  if (isJsonArray(value)) return value.flatMap((item, index) => secretTexts(item, kind, [...path, index]));
  if (!isJsonObject(value)) return [];
  const [owner, start] = typeof value.kind === 'string' ? [value.kind, []] : [kind, path];
  return Object.entries(value).flatMap(([key, member]) => secretTexts(member, owner, [...start, key]));
}

/** The variables whose values a finding may give away: those at its site, and those that it quotes. */
function variablesShown({ rule, message, help }: Finding, { resource, path }: FieldSite): string[] {
  const { substitution } = resource;
  if (!substitution || /^(?:gate|flux)\//.test(rule)) return [];
  const source = valueAt(substitution.before, path);
  const atSite = [String(path.at(-1)), typeof source === 'string' ? source : ''].flatMap(placeholdersIn);
  const isQuoted = (value: string): boolean =>
    value.length >= SHORTEST_VALUE &&
    `${message}${help}`.includes(JSON.stringify(value.slice(0, PREFIX_LENGTH)).slice(1, -1));
  return [...substitution.values]
    .filter(([placeholder, value]) => atSite.includes(placeholder) || isQuoted(value))
    .map(([placeholder]) => variableOf(placeholder));
}

function inSource(site: Site): Site {
  if (!isFieldSite(site) || !site.resource.substitution) return site;
  const { substitution } = site.resource;
  const path: (string | number)[] = [];
  for (const step of site.path) {
    const parent = valueAt(substitution.before, path);
    // The rest of the path is inside a variable's value.
    if (typeof parent === 'string') return { resource: site.resource, path };
    path.push(
      isJsonObject(parent) && typeof step === 'string' ? sourceKey(step, Object.keys(parent), substitution) : step,
    );
  }
  return { ...site, path };
}

function sourceKey(key: string, keys: readonly string[], { values }: Substitution): string {
  if (keys.includes(key)) return key;
  return (
    keys.find((other) => other.replace(PLACEHOLDER_OR_ESCAPE, (found) => values.get(found) ?? found) === key) ?? key
  );
}

/** Hides, in a finding's texts and path, the keys that may hold a Secret's value. */
export function withoutSecretKeys(all: readonly PlacedFinding[]): PlacedFinding[] {
  return all.map((one) => {
    const { message, help, at } = one.finding;
    const keys = sitesOf(one.finding)
      .filter(isFieldSite)
      .flatMap(({ resource, path }) => path.filter((_, index) => isSecretKey(resource, path.slice(0, index + 1))))
      .map(String);
    if (keys.length === 0) return one;
    const hide = (text: string): string => keys.reduce((rest, key) => rest.replaceAll(quote(key), HIDDEN), text);
    const finding = {
      ...one.finding,
      message: hide(message),
      help: hide(help),
      at: isFieldSite(at) ? { ...at, path: at.path.map((step) => (keys.includes(String(step)) ? HIDDEN : step)) } : at,
    };
    return { ...one, finding, related: one.related.map((other) => ({ ...other, message: hide(other.message) })) };
  });
}
