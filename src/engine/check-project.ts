import type { Field } from '../model/field.ts';
import type { Finding } from '../model/finding.ts';
import { remembered } from '../model/maps.ts';
import { Neighbours, type TargetOptions } from '../model/neighbours.ts';
import type { Project, Unchecked } from '../model/project.ts';
import { isReported } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import { Catalog, type Lookup } from '../schema/custom/catalog.ts';
import { type CheckedObject, checkObject } from './check-object.ts';
import { hasPolicies, Policies } from './check-policies.ts';
import { checkTarget } from './check-target.ts';
import { Gaps } from './gaps.ts';
import { failedOnTarget } from './internal-error.ts';
import { withRefusedDuplicates } from './refine/refused-duplicates.ts';
import { withLocatableRelated } from './refine/related.ts';
import { inSourceTerms } from './unknowns/substituted.ts';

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
