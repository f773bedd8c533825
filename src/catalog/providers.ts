import type { GuardedHost } from '../fetch/permission.ts';
import type { Project } from '../model/project.ts';
import { sourceOf } from '../model/rendering.ts';
import { isTestData } from '../schema/custom/catalog.ts';
import type { FileTree } from '../trees/tree.ts';
import { askCatalogues, type CatalogueSettings } from './catalogues.ts';
import { namedDefinitions, searchRepository } from './definitions.ts';
import { customKindsOf, undefinedIn, unservedIn, withoutOwnDefinition } from './kinds.ts';
import { schemaAtLocations } from './locations.ts';
import { schemasInOpenApi } from './openapi.ts';
import { maskedConfig, SchemaReader } from './source-reader.ts';

export interface SchemaSources extends CatalogueSettings {
  readonly crds: readonly string[];
  readonly openapi: readonly string[];
  readonly schemaLocations: readonly string[];
  readonly exclude: readonly string[];
  readonly minor: number;
}

/** Finds schemas for a project's custom kinds. Each source is asked only for what those before it lack. */
export async function withSchemas(
  project: Project,
  sources: SchemaSources,
  tree: FileTree,
  host: GuardedHost,
): Promise<Project> {
  const resources = [...new Set(project.targets.flatMap((target) => target.resources))];
  const kinds = customKindsOf(resources, sources.minor);
  const reader = new SchemaReader(tree, host, sources.offline);

  let lacking = withoutOwnDefinition(project.targets, kinds);
  const named = await namedDefinitions(sources.crds, kinds, lacking, reader);
  lacking = undefinedIn(named, lacking);
  const fromOtherTargets = project.definitions.found;
  const deployed = [...resources, ...fromOtherTargets].filter(
    (resource) => !isTestData(sourceOf(resource, project.renderings)),
  );
  const found = [
    ...fromOtherTargets,
    ...searchRepository(unservedIn(deployed, lacking), project.sources, sources.exclude, tree),
  ];
  lacking = unservedIn([...resources, ...found], lacking);
  const schemas = await schemasInOpenApi(sources.openapi, lacking, reader);
  lacking = lacking.filter(({ key }) => !schemas.has(key));
  await Promise.all(
    lacking.map(async (kind) => {
      const schema = await schemaAtLocations(sources.schemaLocations, kind, sources.minor, reader);
      if (schema) schemas.set(kind.key, schema);
    }),
  );
  lacking = lacking.filter(({ key }) => !schemas.has(key));

  // Even a CRD that lacks the version says more of this repository's clusters than a catalogue does.
  const unknown = undefinedIn([...resources, ...named, ...found], lacking);
  const catalogues = await askCatalogues(unknown, project.sources, sources, tree, host);

  const config = reader.hasRefusal ? maskedConfig(tree, host) : undefined;
  const findings = [...project.findings, ...reader.findings(kinds, lacking, config)];
  const texts = config ? new Map([...project.sources, [config.file, config.text]]) : project.sources;
  return { ...project, sources: texts, definitions: { named, found }, schemas, catalogues, findings };
}
