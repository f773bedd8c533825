import { loadCel } from '../cel/index.ts';
import { loadRegexEngine } from '../kube/regex.ts';
import type { Project } from '../model/project.ts';
import { hasExpressions } from '../rules/builtin/expressions/index.ts';
import { Catalog, type SchemaSources } from '../schema/custom/catalog.ts';
import { hasRules } from '../schema/custom/rules.ts';

/** Checking is synchronous, so the heavy libraries that these objects need are loaded first, and no others. */
export async function prepareFor(given: SchemaSources & Pick<Project, 'policies'>): Promise<void> {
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

async function prepareForCustomResources(project: SchemaSources): Promise<void> {
  const catalog = new Catalog(project);
  const lookups = project.targets.flatMap((target) => target.resources.map(({ id }) => id).map(catalog.within(target)));
  const schemas = [...new Set(lookups)].flatMap((lookup) => (lookup?.type === 'served' ? [lookup.kind.schema] : []));
  if (schemas.length > 0) await loadRegexEngine();
  if (schemas.some(hasRules)) await loadCel();
}
