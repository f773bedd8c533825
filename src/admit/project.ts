import { loadCel } from '../cel/index.ts';
import { loadRegexEngine } from '../kube/regex.ts';
import { remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import type { Finding } from '../model/finding.ts';
import { Neighbours, type TargetOptions } from '../model/neighbours.ts';
import { isReported, type Project, type Unchecked } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import { hasExpressions } from '../rules/builtin/expressions/index.ts';
import { targetRules } from '../rules/index.ts';
import { Catalog, type CatalogSources, type Lookup } from '../schema/custom/catalog.ts';
import { hasRules } from '../schema/custom/rules.ts';
import { withRefusedDuplicates } from './duplicates.ts';
import { type CheckedObject, checkObject } from './object.ts';
import { hasPolicies, Policies } from './policies.ts';
import { withLocatableRelated } from './remedies.ts';
import { failedOnTarget, reportInto } from './report.ts';
import { inSourceTerms } from './substituted.ts';
import { Gaps } from './unchecked.ts';
import { excuseInTarget } from './unknowns.ts';

export interface Judgement {
  readonly findings: readonly Finding[];
  readonly unchecked: readonly Unchecked[];
  readonly schemaless: ReadonlySet<Resource>;
  readonly decoded: readonly Neighbours[];
}

/** The objects that were checked with no custom schema, for one release. The base shares most with the change. */
export type CheckedObjects = Map<Resource, CheckedObject>;

/** Every finding about a project, before the user's severities and ignore comments. */
export function checkProject(
  project: Project,
  minor: number,
  options: TargetOptions,
  shared?: CheckedObjects,
): Judgement {
  const findings = [...project.findings];
  const catalog = new Catalog(project);
  const gaps = new Gaps();
  const { part, targets } = project;
  const reported =
    part.shard && new Set(targets.flatMap(({ name, resources }) => (isReported(part, [name]) ? resources : [])));
  // An object that is in several targets is checked once for each schema that they give it.
  const checked = new Map<Lookup | undefined, Map<Resource, Field<unknown>>>();
  const check = (resource: Resource, lookup: Lookup | undefined): Field<unknown> => {
    const objects = remembered(checked, lookup, () => new Map<Resource, Field<unknown>>());
    const known = objects.get(resource);
    if (known) return known;
    const result = (lookup ? undefined : shared?.get(resource)) ?? checkObject(resource, minor, lookup);
    if (!lookup) shared?.set(resource, result);
    objects.set(resource, result.object);
    for (const finding of result.findings) findings.push(finding);
    if (reported?.has(resource) ?? true) gaps.add(resource, result, lookup);
    return result.object;
  };
  const decoded = project.targets.map((target) => {
    const lookUp = catalog.within(target);
    return new Neighbours(
      target,
      target.resources.map((resource) => check(resource, lookUp(resource.id))),
    );
  });
  if (hasPolicies(project)) {
    const policies = new Policies(project, catalog, minor, findings);
    const breaches = decoded.flatMap((neighbours) => {
      try {
        return policies.ofCreating(neighbours);
      } catch (error) {
        return failedOnTarget(error, 'a policy', neighbours.target);
      }
    });
    for (const finding of [...policies.faults, ...breaches, ...policies.notices()]) findings.push(finding);
    for (const resource of policies.unjudgedObjects()) gaps.addUnjudged(resource);
  }
  for (const neighbours of decoded) {
    const found = checkTarget(neighbours, minor, options);
    for (const finding of withRefusedDuplicates(found, neighbours, minor, catalog)) findings.push(finding);
  }
  return {
    findings: withLocatableRelated(inSourceTerms([...findings, ...gaps.findings()], project.targets), project),
    unchecked: [...project.unchecked, ...gaps.unchecked()],
    schemaless: gaps.schemaless,
    decoded,
  };
}

/** Runs the rules that judge an object by its neighbours. */
function checkTarget(neighbours: Neighbours, minor: number, options: TargetOptions): Finding[] {
  const findings: Finding[] = [];
  for (const rule of targetRules) {
    try {
      rule.check(neighbours, {
        report: reportInto(findings, rule.id),
        reportAs: (severity) => reportInto(findings, rule.id, severity),
        minor,
        ordering: options,
        podSecurity: options.podSecurity,
      });
    } catch (error) {
      findings.push(failedOnTarget(error, rule.id, neighbours.target));
    }
  }
  return excuseInTarget(findings).map((finding) => ({ ...finding, target: neighbours.target.name }));
}

/** Checking is synchronous, so the heavy libraries that these objects need are loaded first, and no others. */
export async function prepareFor(given: CatalogSources & Pick<Project, 'policies'>): Promise<void> {
  const { resources: named = [], trusted = [] } = given.policies ?? {};
  const project = given.policies
    ? { ...given, targets: [...given.targets, { resources: [...named, ...trusted] }] }
    : given;
  const resources = project.targets.flatMap((target) => target.resources);
  const kinds = new Set(Array.from(resources, ({ id }) => id.kind));
  if (kinds.has('CustomResourceDefinition')) await loadRegexEngine();
  // Tracing a finding through a kustomization matches the patterns of its selectors.
  if (project.targets.some((target) => 'type' in target && target.type === 'kustomize')) await loadRegexEngine();
  if (resources.some(hasExpressions)) await loadCel();
  await prepareForCustomResources(project);
}

async function prepareForCustomResources(project: CatalogSources): Promise<void> {
  const catalog = new Catalog(project);
  const lookups = project.targets.flatMap((target) => target.resources.map(({ id }) => id).map(catalog.within(target)));
  const schemas = [...new Set(lookups)].flatMap((lookup) => (lookup?.type === 'served' ? [lookup.kind.schema] : []));
  if (schemas.length > 0) await loadRegexEngine();
  if (schemas.some(hasRules)) await loadCel();
}
