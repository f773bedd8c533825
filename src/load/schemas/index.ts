import type { Project } from '../../model/project.ts';
import { isTestData } from '../../schema/custom/copies.ts';
import { Workspace } from '../files/workspace.ts';
import type { Host } from '../host.ts';
import { borrowedIn, customKindsOf, undefinedIn, unservedIn } from './kinds.ts';
import { maskedConfig } from './lapses.ts';
import { Library } from './library.ts';
import { schemaAtLocations } from './locations.ts';
import { namedDefinitions } from './named-definitions.ts';
import { schemasInOpenApi } from './openapi.ts';
import { searchRepository } from './repository.ts';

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
  const library = new Library(new Workspace(host), sources.offline);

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
