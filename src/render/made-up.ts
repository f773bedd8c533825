import { isUtf8 } from 'node:buffer';
import type { X509Certificate } from 'node:crypto';
import { append } from '../model/collections.ts';
import { formatPath, type Path, valueAt } from '../model/path.ts';
import type { MadeUpPart, MadeUpValue, Resource } from '../model/resource.ts';
import { secretDataIn, textLeavesOf } from '../model/secrets.ts';
import { nodeCrypto } from '../trees/crypto.ts';
import { sha256 } from '../trees/paths.ts';
import { unlessFailed } from '../trees/storage.ts';
import type { RepeatedRenders } from './context.ts';

const PEM = /-----BEGIN ([A-Z ]+)-----[\s\w+/=]+-----END \1-----/g;
/** A shorter word could be in another random value by chance. */
const WORD = /[A-Za-z0-9]{6,}/g;
const SHORTEST_VALUE = 4;
const CHECKSUM_KEY = /sum|hash|sha|digest|secret|cert/i;
const BASE64_RUN = /[A-Za-z0-9+/]{6,}={0,2}/g;
const CONTROL = /[^\P{Cc}\t\r\n]/u;
/** A Docker config in a Secret's data has the password in base64 twice over. */
const DEEPEST = 2;

/** The objects of one run, each with the template that printed it. */
export type TemplateOutput = readonly { readonly template: string; readonly resource: Resource }[];

/** A field that differs between the samples. */
interface VaryingField {
  readonly resource: Resource;
  readonly path: Path;
  readonly isKey: boolean;
  readonly isRandom: boolean;
  isEncoded: boolean;
  /** Its text in the bundle, and in the first, second and upgrade samples. */
  readonly texts: readonly (string | undefined)[];
}

/** What can show that two fields belong together. */
interface FieldTraits {
  readonly readings: readonly string[];
  /** What another field holds if it was made with this one. */
  readonly marks: readonly string[];
  readonly certificates: readonly X509Certificate[];
  readonly privateKeys: readonly string[];
}

/** The values that a chart makes up for its Secrets, or keeps by `lookup`, and the fields that are made with them. */
export function findMadeUp(
  output: TemplateOutput,
  samples: RepeatedRenders<TemplateOutput>,
): Map<Resource, MadeUpValue[]> {
  const twins = [samples.first, samples.second, samples.upgrade].map(byPlace);
  const fields = [...byPlace(output)].flatMap(([place, resource]) =>
    varyingIn(
      resource,
      twins.map((sample) => sample.get(place)),
    ),
  );
  const keys = fields.filter(({ isKey }) => isKey);
  for (const field of fields) if (!field.isKey) field.isEncoded = isInBase64(field, keys);
  const groups = groupsOf(fields.filter((field) => !isChecksum(field)));
  const inUse = new Set(keys.map((key) => groups.get(key)));
  const found = new Map<Resource, MadeUpValue[]>();
  for (const field of fields) {
    const { resource, path, isKey, isEncoded, isRandom } = field;
    const group = groups.get(field);
    if (group === undefined) {
      if (keys.length > 0) append(found, resource, { role: 'checksum', path });
    } else if (inUse.has(group)) {
      const parts = partsOf(field, keys);
      const value = { path, group, isEncoded, isRandom, base64: base64Of(plainOf(field, 0)), ...(parts && { parts }) };
      append(found, resource, { role: isKey ? 'key' : 'copy', ...value });
    } else if (readingsOf(field.texts[0] ?? '').some((text) => text.includes('PRIVATE KEY-----'))) {
      append(found, resource, { role: 'private-key', path });
    }
  }
  if (keys.length === 0) return found;
  for (const [place, resource] of byPlace(output)) {
    for (const salted of saltedIn(resource, twins[0]?.get(place), twins[1]?.get(place)))
      append(found, resource, salted);
  }
  return found;
}

/** The samples hold a hash's input in its place, and agree on it if that is fixed. */
function saltedIn(resource: Resource, first: Resource | undefined, second: Resource | undefined): MadeUpValue[] {
  if (!first || !second) return [];
  return textLeavesOf(resource.written).flatMap(({ path, text }) => {
    const input = valueAt(first.written, path);
    const isSalted = typeof input === 'string' && input !== text && input === valueAt(second.written, path);
    return isSalted ? [{ role: 'salted', path, inputDigest: sha256(input) }] : [];
  });
}

/** A name may be random too, so an object is known by its place among those of its kind in its template. */
function byPlace(output: TemplateOutput): Map<string, Resource> {
  const counts = new Map<string, number>();
  return new Map(
    output.map(({ template, resource }) => {
      const kind = `${template} ${resource.id.kind}`;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      return [`${kind} ${counts.get(kind)}`, resource];
    }),
  );
}

/** A Secret's key counts also where a sample lacks it: a chart may print it only for a cluster that has none. */
function varyingIn(resource: Resource, twins: readonly (Resource | undefined)[]): VaryingField[] {
  const keys = new Map(secretDataIn(resource.written).map((datum) => [formatPath(datum.path), datum]));
  return textLeavesOf(resource.written).flatMap(({ path, text }) => {
    const samples = twins.map((twin) => twin && valueAt(twin.written, path));
    const [first, second, upgrade] = samples.map((value) => (typeof value === 'string' ? value : undefined));
    if (first === second && first === upgrade && first !== undefined) return [];
    const key = keys.get(formatPath(path));
    if (!key && [second, upgrade].every((other) => other === undefined || other === first)) return [];
    const isRandom = first === undefined || first !== second;
    const texts = [text, first ?? text, second, upgrade];
    return [{ resource, path, isKey: key !== undefined, isEncoded: key?.isEncoded ?? false, isRandom, texts }];
  });
}

function isInBase64({ texts: [text = ''] }: VaryingField, keys: readonly VaryingField[]): boolean {
  if (keys.some((key) => plainOf(key, 0) === text)) return false;
  return keys.some((key) => base64Of(plainOf(key, 0)) === text) || (text.length > 16 && !!decodedText(text));
}

/** The field's decoded text in one sample, with one character for each byte. */
function plainOf({ texts, isEncoded }: VaryingField, sample: number): string {
  return Buffer.from(texts[sample] ?? '', isEncoded ? 'base64' : 'utf8').toString('latin1');
}

function base64Of(plain: string): string {
  return Buffer.from(plain, 'latin1').toString('base64');
}

function isChecksum({ path, isKey, texts: [text = ''] }: VaryingField): boolean {
  const isInMetadata = /(?:annotations|labels)$/i.test(String(path.at(-2)));
  return !isKey && isInMetadata && CHECKSUM_KEY.test(String(path.at(-1))) && /^[0-9a-f]{8,}$/.test(text);
}

/** Numbers the sets of fields that share a made-up value, or a certificate's key or issuer. */
function groupsOf(fields: readonly VaryingField[]): Map<VaryingField, number> {
  const traits = fields.map((field) => ({ field, ...traitsOf(field) }));
  const groups = new Map<VaryingField, number>();
  for (const [number, start] of traits.entries()) {
    if (groups.has(start.field)) continue;
    groups.set(start.field, number);
    const members = [start];
    for (const member of members) {
      for (const other of traits) {
        if (groups.has(other.field) || !(leadsTo(member, other) || leadsTo(other, member))) continue;
        groups.set(other.field, number);
        members.push(other);
      }
    }
  }
  return groups;
}

function traitsOf(field: VaryingField): FieldTraits {
  const plain = plainOf(field, 1);
  const readings = readingsOf(plain);
  const blocks = readings.flatMap((text) => text.match(PEM) ?? []).map((block) => block.replace(/^\s+/gm, ''));
  const wordsIn = (texts: readonly string[]): string[] =>
    texts.flatMap((one) => one.replace(PEM, '').match(WORD) ?? []);
  const fixed = new Set(wordsIn(readingsOf(plainOf(field, field.isRandom ? 2 : 3))));
  const digests = ['sha1', 'sha256', 'sha512'].map((name) =>
    nodeCrypto().createHash(name).update(plain, 'latin1').digest('hex'),
  );
  return {
    readings,
    marks: [
      ...wordsIn(readings).filter((word) => !fixed.has(word)),
      ...(plain.length >= SHORTEST_VALUE ? [plain, ...digests] : []),
      // The end of a block is a signature or a key, where its start is much the same in all.
      ...blocks.flatMap((block) => block.split('\n').slice(-3, -2)),
    ].filter(Boolean),
    certificates: blocks.flatMap((block) => unlessFailed(() => new (nodeCrypto().X509Certificate)(block)) ?? []),
    privateKeys: blocks.filter((block) => block.includes('PRIVATE KEY')),
  };
}

function leadsTo(one: FieldTraits, other: FieldTraits): boolean {
  if (one.readings[0] === other.readings[0]) return true;
  if (one.marks.some((mark) => other.readings.some((text) => text.includes(mark)))) return true;
  return one.certificates.some(
    (certificate) =>
      other.certificates.some((issuer) => unlessFailed(() => certificate.verify(issuer.publicKey))) ||
      other.privateKeys.some((key) =>
        unlessFailed(() => certificate.checkPrivateKey(nodeCrypto().createPrivateKey(key))),
      ),
  );
}

/** Cuts a field into fixed text and the values of other keys, if that gives its text in every run. */
function partsOf(field: VaryingField, keys: readonly VaryingField[]): MadeUpPart[] | undefined {
  const whole = plainOf(field, 0);
  type Part = string | { readonly key: VaryingField; readonly type: 'plain' | 'encoded' };
  const textOf = (part: Part, sample: number): string => {
    if (typeof part === 'string') return part;
    return part.type === 'plain' ? plainOf(part.key, sample) : base64Of(plainOf(part.key, sample));
  };
  const candidates = keys
    .filter((key) => plainOf(key, 0).length >= SHORTEST_VALUE && plainOf(key, 0).length < whole.length)
    .sort((left, right) => plainOf(right, 0).length - plainOf(left, 0).length)
    .flatMap((key) => (['encoded', 'plain'] as const).map((type) => ({ key, type })));
  let parts: Part[] = [whole];
  for (const candidate of candidates) {
    parts = parts.flatMap((part): Part[] => {
      if (typeof part !== 'string') return [part];
      return part.split(textOf(candidate, 0)).flatMap((text, index) => (index > 0 ? [candidate, text] : [text]));
    });
  }
  const fits = (sample: number): boolean =>
    field.texts[sample] === undefined || parts.map((part) => textOf(part, sample)).join('') === plainOf(field, sample);
  if (parts.length === 1 || ![1, 2, 3].every(fits)) return undefined;
  return parts
    .filter((part) => part !== '')
    .map((part) =>
      typeof part === 'string'
        ? { type: 'fixed', base64: base64Of(part) }
        : { type: part.type, base64: base64Of(plainOf(part.key, 0)) },
    );
}

/** Undefined for what is not base64, or not text once it is decoded. */
export function decodedText(encoded: string): string | undefined {
  const bytes = Buffer.from(encoded, 'base64');
  if (bytes.toString('base64') !== encoded.replace(/\s/g, '') || !isUtf8(bytes)) return undefined;
  const text = bytes.toString();
  return CONTROL.test(text) ? undefined : text;
}

/** A text, and then what each run of base64 in it decodes to. */
export function readingsOf(text: string, depth: number = DEEPEST): string[] {
  const decoded = depth > 0 ? (text.match(BASE64_RUN) ?? []).flatMap((run) => decodedText(run) ?? []) : [];
  return [text, ...decoded.flatMap((inner) => readingsOf(inner, depth - 1))];
}
