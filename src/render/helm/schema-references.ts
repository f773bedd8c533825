import type { FetchFailure } from '../../fetch/connection.ts';
import { fetchFinding } from '../../fetch/source.ts';
import { shownSource } from '../../fetch/urls.ts';
import { groupBy, remembered } from '../../model/collections.ts';
import type { Finding } from '../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, parseJson, stringifyJson } from '../../model/json.ts';
import { memberAt, pointerStep } from '../../model/path.ts';
import { quote } from '../../model/wording.ts';
import { unlessFailed } from '../../trees/storage.ts';
import type { RenderContext } from '../context.ts';
import { type ChartFile, isEditable } from './chart.ts';

const SCHEMA = /^(?:charts\/[^/]+\/)*values\.schema\.json$/i;
const REFERENCE = /^\$(?:ref|dynamicRef|recursiveRef|schema)$/;
const DRAFT = /^https?:\/\/json-schema\.org\/(?:(draft-0[467])\/|(draft\/20(?:19-09|20-12))\/)?schema#?$/;
const LATEST_DRAFT = 'https://json-schema.org/draft/2020-12/schema';
/** Older releases of Helm have only these drafts built in, and fetch any other that a `$ref` names. */
const BUILT_IN = /^http:\/\/json-schema\.org\/draft-0[467]\/schema#?$/;
/** Before 3.18.5, Helm resolves `#` against such an id, does not know the address that results, and loads it. */
const MISLEADING_ID = /^[^#]+#.|^file:/is;
const MOST_DOCUMENTS = 200;

/** The keywords that hold a schema or a list of them, and those that hold a map of them. */
const HOLDS_SCHEMAS =
  /^(?:(?:all|any|one)Of|not|if|then|else|items|prefixItems|contains|propertyNames|contentSchema|(?:additional|unevaluated)(?:Items|Properties))$/;
const MAPS_SCHEMAS = /^(?:properties|patternProperties|dependentSchemas|dependencies|definitions|\$defs)$/;
/** Any other keyword is left out, so that no address stays behind in it. */
const ASSERTION =
  /^(?:type|enum|const|format|pattern|multipleOf|uniqueItems|required|dependentRequired|m(?:in|ax)(?:imum|Length|Items|Contains|Properties)|exclusiveM(?:in|ax)imum)$/;

type SchemaSources = Pick<RenderContext, 'tree' | 'fetcher'>;

/** A schema within a document, with what its references are read against. */
interface SchemaNode {
  readonly value: Json;
  readonly base: string;
  readonly draft: string;
}

/** A schema that another refers to, and its name and copy in the whole. */
interface SchemaPart {
  readonly node: SchemaNode;
  readonly name: string;
  copy?: Json;
}

/** Thrown for a reference that leads to no schema. */
class UnresolvedReference extends Error {
  readonly address: string;
  readonly failure: FetchFailure;

  constructor(address: string, failure: FetchFailure) {
    super(failure.cause);
    this.address = address;
    this.failure = failure;
  }
}

export function isValuesSchema({ path }: ChartFile): boolean {
  return SCHEMA.test(path);
}

/**
 * Helm would open any file or URL that a values schema refers to. So it gets each schema with all that it refers to
 * copied in, or else not at all.
 */
export async function withWholeSchemas(
  files: readonly ChartFile[],
  sources: SchemaSources,
): Promise<{ files: ChartFile[]; findings: Finding[] }> {
  const documents = new SchemaDocuments(files, sources);
  const findings: Finding[] = [];
  const kept: ChartFile[] = [];
  for (const file of files) {
    const references = isValuesSchema(file) ? referencesIn(file) : [];
    // Helm must refuse it too, and not read on where its parser is more lenient.
    if (!references) kept.push({ ...file, bytes: Buffer.from('{') });
    else if (references.every((one) => one.startsWith('#') || BUILT_IN.test(one))) kept.push(file);
    else {
      try {
        kept.push({ ...file, bytes: Buffer.from(stringifyJson(await bundled(addressOf(file), documents))) });
      } catch (error) {
        if (error instanceof RangeError) findings.push(skipped(file, '', { cause: 'it is nested too deeply' }));
        else if (error instanceof UnresolvedReference) findings.push(skipped(file, error.address, error.failure));
        else throw error;
      }
    }
  }
  return { files: kept, findings };
}

function skipped(file: ChartFile, address: string, failure: FetchFailure): Finding {
  const at = { file: file.origin };
  const isWeb = /^https?:/.test(address);
  const shown = quote(isWeb ? shownSource(address) : address.replace(/^file:\/*/, '') || 'values.schema.json');
  const { help, outage } = fetchFinding(shown, failure, at);
  const own = isEditable(file)
    ? 'Correct the reference, or copy the definitions into the chart.'
    : 'There is nothing to change.';
  return {
    rule: 'render/helm-schema-skipped',
    reason: 'unsupported',
    message: `the values were not checked against a values.schema.json, because ${shown} could not be read: ${failure.cause}`,
    ...(isWeb && outage ? { help, outage } : { help: own }),
    at,
  };
}

/** Undefined where it is not JSON. */
export function referencesIn({ bytes }: ChartFile): string[] | undefined {
  const references: string[] = [];
  const ids: string[] = [];
  const pending = [unlessFailed((): unknown => JSON.parse(new TextDecoder().decode(bytes)))];
  if (pending[0] === undefined) return undefined;
  for (const node of pending) {
    for (const [key, value] of typeof node === 'object' && node !== null ? Object.entries(node) : []) {
      if (typeof value !== 'string') pending.push(value);
      else if (REFERENCE.test(key) && !(key === '$schema' && DRAFT.test(value))) references.push(value);
      else if ((key === '$id' || key === 'id') && MISLEADING_ID.test(value)) ids.push(value.replace(/^#/, ''));
    }
  }
  return references.length > 0 ? [...references, ...ids] : [];
}

/** A `file:` address stands for a file of the chart, and never for one of the machine. */
function addressOf({ path }: ChartFile): string {
  return `file:///${path.split('/').map(encodeURIComponent).join('/')}`;
}

/** One schema that holds each part which the first leads to. Parts of different drafts keep their own. */
async function bundled(address: string, documents: SchemaDocuments): Promise<JsonObject> {
  const root = await documents.find(address);
  const parts = new Map<Json, SchemaPart>();
  const links: { address: string; copy: Record<string, Json> }[] = [];
  const copyOf = (outer: SchemaNode): Json => {
    const node = entered(outer);
    const { value, base } = node;
    if (isJsonArray(value)) return value.map((item) => copyOf({ ...node, value: item }));
    if (!isJsonObject(value)) return value;
    const copy: Record<string, Json> = {};
    for (const [key, member] of Object.entries(value)) {
      if (ASSERTION.test(key)) copy[key] = member;
      else if (HOLDS_SCHEMAS.test(key)) copy[key] = copyOf({ ...node, value: member });
      else if (MAPS_SCHEMAS.test(key) && !/^(?:definitions|\$defs)$/.test(key) && isJsonObject(member))
        copy[key] = Object.fromEntries(
          Object.entries(member).map(([name, one]) => [name, copyOf({ ...node, value: one })]),
        );
      else if (key === '$dynamicRef' || key === '$recursiveRef')
        throw new UnresolvedReference(base, { cause: `the gate does not follow its ${key}`, fault: 'content' });
      else if (key === '$ref' && typeof member === 'string') {
        if (BUILT_IN.test(member)) copy[key] = member;
        else links.push({ address: resolved(member, base), copy });
      }
    }
    return copy;
  };
  const partFor = (node: SchemaNode): SchemaPart => {
    const part = remembered(parts, node.value, (): SchemaPart => ({ node, name: String(parts.size) }));
    part.copy ??= copyOf(node);
    return part;
  };
  const first = partFor(root);
  const targets = new Map<Record<string, Json>, SchemaPart>();
  while (links.length > 0) {
    const round = links.splice(0);
    const found = await Promise.allSettled(round.map((link) => documents.find(link.address)));
    round.forEach(({ copy }, index) => {
      const result = found[index];
      if (result?.status !== 'fulfilled') throw result?.reason;
      targets.set(copy, partFor(result.value));
    });
  }

  const drafts = groupBy(parts.values(), ({ node }) => node.draft);
  // Helm has no loader for this scheme, so it contacts nothing even if it overlooks an id.
  const idOf = (draft: string): string => (drafts.size > 1 ? `part://schema/${[...drafts.keys()].indexOf(draft)}` : '');
  const referenceTo = ({ node, name }: SchemaPart): string => `${idOf(node.draft)}#/definitions/${name}`;
  for (const [copy, target] of targets) copy.$ref = referenceTo(target);
  const resources = [...drafts].map(([draft, members]) => ({
    $schema: draft,
    ...(drafts.size > 1 && { [idKeyOf(draft)]: idOf(draft) }),
    definitions: Object.fromEntries(members.map(({ name, copy = true }) => [name, copy])),
  }));
  const whole = drafts.size > 1 ? { definitions: Object.fromEntries(resources.entries()) } : resources[0];
  return { ...whole, $ref: referenceTo(first) };
}

/** Reads the documents that a chart's schemas refer to, each once. */
class SchemaDocuments {
  private readonly files: ReadonlyMap<string, ChartFile>;
  private readonly sources: SchemaSources;
  private readonly loaded = new Map<string, Promise<void>>();
  /** The schemas that have an address or an anchor. */
  private readonly named = new Map<string, SchemaNode>();
  /** The addresses in the chart of the values schemas that give a URL as their id, by that id. */
  private readonly published = new Map<string, string>();
  private hasReadOwn: Promise<unknown> | undefined;

  constructor(files: readonly ChartFile[], sources: SchemaSources) {
    this.files = new Map(files.map((file) => [addressOf(file), file]));
    this.sources = sources;
  }

  async find(address: string): Promise<SchemaNode> {
    // One chart's schema may refer to another's by its id.
    this.hasReadOwn ??= Promise.allSettled(
      [...this.files].flatMap(([own, file]) => (isValuesSchema(file) ? this.load(own) : [])),
    );
    await this.hasReadOwn;
    const [, document = '', fragment = ''] = /^([^#]*)#?(.*)$/s.exec(address) ?? [];
    if (!this.named.has(document)) await this.load(document);
    const pointer = unlessFailed(() => decodeURIComponent(fragment)) ?? fragment;
    const top = this.named.get(document);
    let node = /^(?:\/|$)/.test(pointer) ? top : top && this.named.get(`${entered(top).base}#${pointer}`);
    for (const step of pointer.split('/').slice(1).map(pointerStep)) {
      const value = memberAt(node?.value, isJsonArray(node?.value) ? Number(step) : step);
      node = node && value !== undefined ? { ...entered(node), value } : undefined;
    }
    if (node) return node;
    throw new UnresolvedReference(document, { cause: `it has nothing at ${quote(`#${pointer}`)}`, fault: 'content' });
  }

  private load(address: string): Promise<void> {
    return remembered(this.loaded, address, async () => {
      const value = parseJson(await this.textAt(address));
      if (value === undefined) throw new UnresolvedReference(address, { cause: 'it is not JSON', fault: 'content' });
      const node = { value, base: address, draft: await this.draftOf(value, address) };
      this.named.set(address, node);
      this.index(node);
      const { base } = entered(node);
      if (this.files.has(address) && /^https?:/.test(base)) this.published.set(new URL('.', base).href, address);
    });
  }

  private async draftOf(schema: Json, address: string, mayFollow: boolean = true): Promise<string> {
    const written = memberAt(schema, '$schema');
    if (typeof written !== 'string') return LATEST_DRAFT;
    const [isDraft, old, recent] = DRAFT.exec(written) ?? [];
    if (old) return `http://json-schema.org/${old}/schema#`;
    if (isDraft || !mayFollow) return recent ? `https://json-schema.org/${recent}/schema` : LATEST_DRAFT;
    const own = resolved(written, address).replace(/#.*/s, '');
    return this.draftOf(parseJson(await this.textAt(own)) ?? null, own, false);
  }

  private async textAt(address: string): Promise<string> {
    const own = this.files.get(address) ?? this.copyInChart(address);
    if (own) return new TextDecoder().decode(own.bytes);
    const refuse = (failure: FetchFailure): never => {
      throw new UnresolvedReference(address, failure);
    };
    if (!/^https?:/.test(address)) refuse({ cause: 'the chart has no such file' });
    if (this.loaded.size > MOST_DOCUMENTS)
      refuse({ cause: `the schema needs over ${MOST_DOCUMENTS} files`, fault: 'content' });
    const source = await this.sources.fetcher.open({ type: 'file', url: address });
    if ('cause' in source) return refuse(source);
    return this.sources.tree.peek(source.path) ?? refuse({ cause: 'it cannot be read', fault: 'content' });
  }

  /** A schema that is published under its id may have the files beside it in the chart too. */
  private copyInChart(address: string): ChartFile | undefined {
    return [...this.published]
      .map(
        ([folder, own]) =>
          address.startsWith(folder) && this.files.get(resolved(`./${address.slice(folder.length)}`, own)),
      )
      .find((file) => typeof file === 'object');
  }

  private index(outer: SchemaNode): void {
    const node = entered(outer);
    const { value, base, draft } = node;
    if (isJsonArray(value)) for (const item of value) this.index({ ...node, value: item });
    if (!isJsonObject(value)) return;
    if (base !== outer.base && !this.named.has(base)) this.named.set(base, outer);
    const id = value[idKeyOf(draft)];
    for (const anchor of [value.$anchor, value.$dynamicAnchor, typeof id === 'string' && id.split('#')[1]])
      if (anchor && typeof anchor === 'string') this.named.set(`${base}#${anchor}`, outer);
    for (const [key, member] of Object.entries(value)) {
      if (HOLDS_SCHEMAS.test(key)) this.index({ ...node, value: member });
      if (MAPS_SCHEMAS.test(key) && isJsonObject(member)) this.index({ ...node, value: Object.values(member) });
    }
  }
}

/** The same schema, with its own id as the base. Before 2019, nothing counts beside a `$ref`. */
function entered(node: SchemaNode): SchemaNode {
  const { value, base, draft } = node;
  const id = memberAt(value, idKeyOf(draft));
  if (typeof id !== 'string' || (BUILT_IN.test(draft) && memberAt(value, '$ref') !== undefined)) return node;
  return { ...node, base: resolved(id, base).replace(/#.*/s, '') };
}

function idKeyOf(draft: string): string {
  return draft.includes('draft-04') ? 'id' : '$id';
}

/** People write `file://./schemas/a.json` or `file://schemas/a.json` for a file beside the schema. */
function resolved(reference: string, base: string): string {
  const relative = base.startsWith('file:') ? reference.replace(/^file:\/\/(?!\/)/, '') : reference;
  return URL.canParse(relative, base) ? new URL(relative, base).href : relative;
}
