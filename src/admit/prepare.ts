import { loadCel } from '../cel/index.ts';
import { isKyvernoPolicy } from '../kube/ecosystems/kyverno/kinds.ts';
import { MONITORING_GROUP, PROMETHEUS_RULE } from '../kube/ecosystems/prometheus/kinds.ts';
import { loadPromql } from '../kube/ecosystems/prometheus/promql/parse.ts';
import { loadRegexEngine } from '../kube/regex.ts';
import { remembered } from '../model/collections.ts';
import { memberAt } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import { kindKey } from '../model/resource.ts';
import { hasExpressions } from '../rules/builtin/expressions/index.ts';
import { Catalog, type CatalogSources } from '../schema/custom/catalog.ts';
import { hasRules } from '../schema/custom/rules.ts';

const catalogs = new WeakMap<CatalogSources, Catalog>();

/** A project has one catalog, which both preparing and admission ask. */
export function catalogOf(project: CatalogSources): Catalog {
  return remembered(catalogs, project, () => new Catalog(project));
}

/** Admission is synchronous, so the heavy libraries that these objects need are loaded first, and no others. */
export async function prepareFor(project: CatalogSources & Pick<Project, 'policies'>): Promise<void> {
  const { resources: named = [], trusted = [] } = project.policies ?? {};
  const targets = [...project.targets, { resources: named }, { resources: trusted }];
  const resources = targets.flatMap((target) => target.resources);
  const catalog = catalogOf(project);
  const lookups = new Set(
    targets.flatMap((target) => target.resources.map(({ id }) => id).map(catalog.within(target))),
  );
  const schemas = [...lookups].flatMap((lookup) =>
    lookup?.type === 'served' || lookup?.type === 'guessed' ? [lookup.kind.schema] : [],
  );
  const monitoring = resources.filter(({ id }) => id.apiVersion.startsWith(MONITORING_GROUP));
  const hasPatterns =
    monitoring.length > 0 ||
    schemas.length > 0 ||
    resources.some(({ id }) => id.kind === 'CustomResourceDefinition') ||
    resources.some(({ id, written }) => id.kind.endsWith('SecretStore') && memberAt(written.spec, 'conditions')) ||
    // Tracing a finding through a kustomization matches the patterns of its selectors.
    targets.some((target) => 'type' in target && target.type === 'kustomize') ||
    [...(project.renderings?.values() ?? [])].some(({ input }) => input !== undefined);
  if (hasPatterns) await loadRegexEngine();
  if (monitoring.some(({ id }) => kindKey(id) === PROMETHEUS_RULE)) await loadPromql();
  if (resources.some((one) => hasExpressions(one) || isKyvernoPolicy(one.id)) || schemas.some(hasRules))
    await loadCel();
}
