import type { Parsed } from '../fetch/downloader.ts';
import { isUrl, shownSource, urlBelow } from '../fetch/urls.ts';
import type { ExternalSchema } from '../model/external-schemas.ts';
import { isJsonObject, type JsonObject } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { UsageError } from '../model/usage-error.ts';
import { quote } from '../model/wording.ts';
import { parseDocument } from '../read/foreign.ts';
import { convertSchema } from './convert.ts';
import { type Dialect, hasReference, propertiesOf } from './json-schema.ts';
import type { UsedKind } from './kinds.ts';
import { declaredKinds } from './kinds.ts';
import { type SchemaReader, textsNamedBy } from './source-reader.ts';

const NOT_OPENAPI = 'no OpenAPI document of version 2 or 3';

interface Description {
  readonly source: string;
  readonly document: JsonObject;
}

/** What a cluster's own documents have for the kinds, by `kindKey`. */
export async function schemasInOpenApi(
  entries: readonly string[],
  kinds: readonly UsedKind[],
  reader: SchemaReader,
): Promise<Map<string, ExternalSchema>> {
  const schemas = new Map<string, ExternalSchema>();
  const lacking = (): UsedKind[] => kinds.filter(({ key }) => !schemas.has(key));
  for (const entry of entries) {
    const descriptions = isUrl(entry) ? await fromUrl(entry, lacking(), reader) : fromFiles(entry, reader);
    for (const { source, document } of descriptions) {
      const byKind = schemasByKind(document);
      for (const kind of lacking()) {
        const schema = byKind.get(kind.key);
        if (!schema) continue;
        const { value, cause } = convertSchema(schema, document, dialectOf(schema, document), kind.objects);
        if (value) schemas.set(kind.key, { schema: value, source });
        else reader.addFailure(source, cause, [kind]);
      }
    }
  }
  return schemas;
}

/** A CRD's schema has a reference only for its metadata. */
function dialectOf(schema: JsonObject, document: JsonObject): Dialect {
  const { metadata: _, ...fields } = propertiesOf(schema);
  const typeOf = (field: JsonObject): JsonObject => (isJsonObject(field.items) ? field.items : field);
  if (Object.values(fields).filter(isJsonObject).map(typeOf).some(hasReference)) return 'go-types';
  return document.swagger === undefined ? 'crd-in-v3' : 'crd-in-v2';
}

function fromFiles(entry: string, reader: SchemaReader): Description[] {
  const descriptions = textsNamedBy('openapi', entry, reader.tree).flatMap(({ file, text }) => {
    const document = parseDocument(text);
    return document && isOpenApi(document) ? [{ source: file, document }] : [];
  });
  if (descriptions.some(({ document }) => !isIndex(document))) return descriptions;
  const advice = descriptions.length > 0 ? ', only the index of /openapi/v3; save /openapi/v3/apis/GROUP/VERSION' : '';
  throw new UsageError(`openapi: ${quote(entry)} holds ${NOT_OPENAPI}${advice}`);
}

async function fromUrl(url: string, kinds: readonly UsedKind[], reader: SchemaReader): Promise<Description[]> {
  if (kinds.length === 0) return [];
  const { value: document, cause } = await reader.download(url, parseAnswer, url, kinds);
  if (!document && !cause) reader.addFailure(url, 'there is nothing at this address', kinds);
  if (!document) return [];
  if (!isIndex(document)) return [{ source: shownSource(url), document }];

  const pathOf = ({ group, version }: UsedKind): string => `apis/${group}/${version}`;
  const listed = [...new Set(kinds.map(pathOf))].filter((path) => valueAt(document, ['paths', path]) !== undefined);
  const parts = listed.map(async (path) => {
    // The index has addresses too, but they could lead anywhere, and miss the prefix that a gateway adds.
    const part = urlBelow(new URL(url), path);
    const served = kinds.filter((kind) => pathOf(kind) === path);
    const { value } = await reader.download(part.href, parseAnswer, url, served);
    return value ? [{ source: shownSource(part.href), document: value }] : [];
  });
  return (await Promise.all(parts)).flat();
}

function parseAnswer(text: string): Parsed<JsonObject> {
  const value = parseDocument(text);
  return value && isOpenApi(value) ? { value } : { cause: `the answer is ${NOT_OPENAPI}` };
}

function isOpenApi(document: JsonObject): boolean {
  return Boolean(document.openapi ?? document.swagger ?? definitionsOf(document)) || isIndex(document);
}

/** A cluster serves version 3 as an index and a document for each version of a group. */
function isIndex({ paths }: JsonObject): boolean {
  return isJsonObject(paths) && Object.values(paths).some((path) => valueAt(path, ['serverRelativeURL']));
}

function definitionsOf(document: JsonObject): JsonObject | undefined {
  const definitions = document.definitions ?? valueAt(document, ['components', 'schemas']);
  return isJsonObject(definitions) ? definitions : undefined;
}

function schemasByKind(document: JsonObject): Map<string, JsonObject> {
  const schemas = Object.values(definitionsOf(document) ?? {}).filter(isJsonObject);
  return new Map(schemas.flatMap((schema) => declaredKinds(schema).map((key) => [key, schema] as const)));
}
