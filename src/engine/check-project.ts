import type { Field } from '../model/field.ts';
import { type Finding, isFieldSite, type Site } from '../model/finding.ts';
import { Neighbours } from '../model/neighbours.ts';
import type { Project, Unchecked } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import { count } from '../model/wording.ts';
import { checkObject } from './check-object.ts';
import { checkTarget } from './check-target.ts';

export interface Judgement {
  readonly findings: readonly Finding[];
  readonly unchecked: readonly Unchecked[];
}

/** Every finding about a project, before the user's severities and ignore comments. */
export function checkProject(project: Project, minor: number): Judgement {
  const findings = [...project.findings];
  const schemaless = new Map<string, [Resource, ...Resource[]]>();
  const objects = new Map<Resource, Field<unknown>>();
  for (const resource of new Set(project.targets.flatMap((target) => target.resources))) {
    const checked = checkObject(resource, minor);
    objects.set(resource, checked.object);
    for (const finding of checked.findings) findings.push(finding);
    if (checked.hasSchema) continue;
    const kind = `${resource.id.kind} (${resource.id.apiVersion})`;
    const others = schemaless.get(kind);
    if (others) others.push(resource);
    else schemaless.set(kind, [resource]);
  }
  for (const target of project.targets) {
    const neighbours = new Neighbours(
      target,
      target.resources.flatMap((resource) => objects.get(resource) ?? []),
    );
    for (const finding of checkTarget(neighbours, minor)) findings.push(finding);
  }
  const unchecked = [...project.unchecked];
  for (const [kind, resources] of schemaless) {
    findings.push(describeMissingSchema(kind, resources));
    unchecked.push({ subject: kind, reason: 'no schema for this kind', objects: resources.length });
  }
  return { findings, unchecked };
}

export function fileOf(site: Site): string {
  return isFieldSite(site) ? site.resource.origin.file : site.file;
}

function describeMissingSchema(kind: string, resources: readonly [Resource, ...Resource[]]): Finding {
  return {
    rule: 'schema/missing-schema',
    reason: 'notFound',
    message: `no schema for ${kind}: only the metadata of its ${count(resources.length, 'object')} was checked`,
    help: 'Check the spelling of apiVersion and kind. If they are right, there is nothing to change.',
    at: { resource: resources[0], path: ['kind'] },
  };
}
