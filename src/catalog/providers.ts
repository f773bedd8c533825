import type { Project } from '../model/project.ts';
import { isTestData } from '../schema/custom/catalog.ts';
import type { Host } from '../trees/host.ts';
import { Workspace } from '../trees/workspace.ts';
import { namedDefinitions, searchRepository } from './definitions.ts';
import { borrowedIn, customKindsOf, undefinedIn, unservedIn } from './kinds.ts';
import { maskedConfig, SchemaReader } from './library.ts';
import { schemaAtLocations } from './locations.ts';
import { schemasInOpenApi } from './openapi.ts';

export interface SchemaSources {
  readonly crds: readonly string[];
  readonly openapi: readonly string[];
  readonly schemaLocations: readonly string[];
  readonly exclude: readonly string[];
  readonly minor: number;
  readonly offline?: boolean;
}

/** Finds schemas for a project's custom kinds. Each source is asked only for what those before it lack. */
export async function withSchemas(project: Project, sources: SchemaSources, host: Host): Promise<Project> {
  const resources = [...new Set(project.targets.flatMap((target) => target.resources))];
  const kinds = customKindsOf(resources, sources.minor);
  const library = new SchemaReader(new Workspace(host), sources.offline);

  let lacking = borrowedIn(project.targets, kinds);
  const named = await namedDefinitions(sources.crds, kinds, lacking, library);
  lacking = undefinedIn(named, lacking);
  const lent = project.definitions.found;
  const deployed = [...resources, ...lent].filter((resource) => !isTestData(resource));
  const found = [
    ...lent,
    ...searchRepository(unservedIn(deployed, lacking), project.sources, sources.exclude, library.workspace),
  ];
  lacking = unservedIn([...resources, ...found], lacking);
  const schemas = await schemasInOpenApi(sources.openapi, lacking, library);
  lacking = lacking.filter(({ key }) => !schemas.has(key));
  await Promise.all(
    lacking.map(async (kind) => {
      const schema = await schemaAtLocations(sources.schemaLocations, kind, sources.minor, library);
      if (schema) schemas.set(kind.key, schema);
    }),
  );
  lacking = lacking.filter(({ key }) => !schemas.has(key));

  const config = library.lapses.hasRefusal ? maskedConfig(library.workspace) : undefined;
  const findings = [...project.findings, ...library.lapses.findings(kinds, lacking, config)];
  const texts = config ? new Map([...project.sources, [config.file, config.text]]) : project.sources;
  return { ...project, sources: texts, definitions: { named, found }, schemas, findings };
}
