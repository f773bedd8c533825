import type { JsonObject } from '../../model/json.ts';
import type { ExternalSchema } from '../../model/project.ts';
import type { Answer, Parsed } from '../fetch/downloader.ts';
import { readText } from '../files/text.ts';
import { isWithinBounds, realPathOf, statOf } from '../files/workspace.ts';
import { isUrl, shownSource } from './address.ts';
import { convertSchema } from './convert/index.ts';
import { declaredKinds, parseDocument } from './document.ts';
import type { CustomKind } from './kinds.ts';
import type { Library } from './library.ts';
import { DEFAULT_LOCATION, directoryOf, placesOf } from './template.ts';

/** The first schema that the `schema-location` templates have for a kind. */
export async function schemaAtLocations(
  locations: readonly string[],
  kind: CustomKind,
  minor: number,
  library: Library,
): Promise<ExternalSchema | undefined> {
  // The default location has only built-in kinds, which the gate knows better.
  for (const location of locations.filter((location) => location !== DEFAULT_LOCATION)) {
    for (const place of placesOf(location, kind, minor)) {
      const { value, cause } = isUrl(location)
        ? await library.download(place, (text) => parseSchema(text, kind), location, [kind])
        : readLocal(place, location, kind, library);
      if (value) return { schema: value, source: shownSource(place) };
      if (cause && !isUrl(location)) library.lapses.add(location, cause, [kind]);
    }
  }
  return undefined;
}

function readLocal(
  place: string,
  location: string,
  kind: CustomKind,
  { workspace }: Library,
): Answer<JsonObject | undefined> {
  const directory = workspace.pathOf(directoryOf(location));
  if (!statOf(directory)?.isDirectory()) return { cause: 'there is no such directory' };
  const path = realPathOf(workspace.pathOf(place));
  if (path === undefined || !statOf(path)?.isFile()) return {};
  if (!isWithinBounds(path, workspace.admit(directory))) return { cause: `${place} leads outside the workspace` };
  const text = readText(path);
  const parsed = typeof text === 'string' ? parseSchema(text, kind) : { cause: text.message };
  return parsed.cause === undefined ? parsed : { cause: `${place}: ${parsed.cause}` };
}

/** File names often lack part of the group, so the schema may be a namesake's: then there is no value. */
function parseSchema(text: string, kind: CustomKind): Parsed<JsonObject | undefined> {
  const document = parseDocument(text);
  if (!document) return { cause: 'it is neither a JSON nor a YAML map' };
  const declared = declaredKinds(document);
  if (declared.length > 0 && !declared.includes(kind.key)) return { value: undefined };
  return convertSchema(document, document, 'json-schema', kind.objects);
}
