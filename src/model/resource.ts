import { interned, lastStartingBy } from './collections.ts';
import type { JsonObject } from './json.ts';
import type { Path } from './path.ts';
import { formatPath } from './path.ts';
import { cutShort } from './wording.ts';

/** Offsets into a file's decoded text; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const STDIN = '<stdin>';

/** The decoded text of each file, by its path from the working directory, with `/`. */
export type Sources = ReadonlyMap<string, string>;

export interface ResourceId {
  readonly apiVersion: string;
  readonly kind: string;
  /** Empty where the object has no name, or one that is not a string. */
  readonly name: string;
  /** Empty where the manifest leaves the namespace to whoever applies it. */
  readonly namespace: string;
}

/** Plain data that only `locate/` and `bundle/` interpret. */
export interface Origin {
  /** A file, or a piece of rendered output. */
  readonly file: string;
  readonly document: Span;
  /** Where the object sits in its document: `['items', 2]` in a List, otherwise empty. */
  readonly within: Path;
}

/** A key or a value that is only known at deployment. */
export type UnknownValue = { readonly path: Path; readonly isKey: boolean } & (
  | { readonly type: 'placeholder'; readonly placeholder: string }
  | { readonly type: 'ciphertext' }
);

/** What supplied variables made of an object's document. */
export interface Substitution {
  /** The text that `written` was read from. */
  readonly text: string;
  readonly document: Span;
  /** The object as it stands in the source; empty if that cannot be read without the values. */
  readonly before: JsonObject;
  /** The value that each placeholder got. */
  readonly values: ReadonlyMap<string, string>;
}

/** Fixed text, or the value of a Secret's key as it is or in base64. */
export interface MadeUpPart {
  readonly type: 'fixed' | 'plain' | 'encoded';
  readonly base64: string;
}

/** A Secret's `key` that a chart makes up or keeps by `lookup`, or a `copy`: another field that is made with one. */
export interface TiedValue {
  readonly role: 'key' | 'copy';
  readonly path: Path;
  /** The same for the values of a target that must agree, as a certificate must with its key and its CA. */
  readonly group: number;
  /** The field holds it in base64. */
  readonly isEncoded: boolean;
  /** False for the fixed text that a chart prints where `lookup` finds nothing. */
  readonly isRandom: boolean;
  readonly base64: string;
  readonly parts?: readonly MadeUpPart[];
}

/** A `private-key` is one that no Secret holds. A `salted` hash is of fixed text, and means the same in every run. */
export type MadeUpValue =
  | TiedValue
  | { readonly role: 'checksum' | 'private-key'; readonly path: Path }
  | { readonly role: 'salted'; readonly path: Path; readonly inputDigest: string };

export interface Resource {
  readonly id: ResourceId;
  /** The object as kubectl reads it, before decoding and defaults. */
  readonly written: JsonObject;
  readonly origin: Origin;
  /** Absent if the object has no placeholder and no ciphertext. */
  readonly unknowns?: readonly UnknownValue[];
  readonly substitution?: Substitution;
  /** The fields that its chart prints differently each time. They are looked for only when there is a base. */
  readonly random?: readonly Path[];
  /** For each of those that is a text with fixed lines too: the indexes of the lines that are random. */
  readonly randomLines?: readonly { readonly path: Path; readonly lines: readonly number[] }[];
  /** Its chart reads this kind from the cluster, and may print what it finds. It is only set when there is a base. */
  readonly isLookedUp?: boolean;
  /** The values that its chart generates. They are only looked for when a bundle is wanted. */
  readonly madeUp?: readonly MadeUpValue[];
}

/** This is longer than any valid name of nearly every kind. Each of an object's findings repeats the name. */
const LONGEST_SHOWN = 320;

type Kind = Pick<ResourceId, 'apiVersion' | 'kind'>;

interface Keys {
  readonly apiVersion: string;
  readonly inVersion: string;
  readonly inGroup: string;
}

/** The keys by kind. A run asks for each thousands of times, and a string that is joined anew must be hashed anew. */
const latestKeys = new Map<string, Keys>();

/** `Service shop/web`, or `Namespace shop`. */
export function describeResource(id: ResourceId): string {
  const [kind = '', namespace, name] = [id.kind, id.namespace, id.name].map((part) => cutShort(part, LONGEST_SHOWN));
  if (!name) return kind;
  return namespace ? `${kind} ${namespace}/${name}` : `${kind} ${name}`;
}

/** `apps` for `apps/v1`; empty for the core group. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

/** `apps/v1/Deployment`: the key of every table by kind. */
export function kindKey(id: Kind): string {
  return keysOf(id).inVersion;
}

/** `apps/Deployment`, or `/Service`: a kind in all its versions. */
export function groupKindKey(id: Kind): string {
  return keysOf(id).inGroup;
}

function keysOf({ apiVersion, kind }: Kind): Keys {
  const latest = latestKeys.get(kind);
  if (latest?.apiVersion === apiVersion) return latest;
  const keys = {
    apiVersion,
    inVersion: interned(`${apiVersion}/${kind}`),
    inGroup: interned(`${groupOf(apiVersion)}/${kind}`),
  };
  latestKeys.set(kind, keys);
  return keys;
}

/** Of one file's objects, in their order: the one whose document holds an offset. */
export function objectAtOffset(objects: readonly Resource[], offset: number): Resource | undefined {
  const object = lastStartingBy(objects, offset, ({ origin }) => origin.document.start);
  return object && offset < object.origin.document.end ? object : undefined;
}

/** Whether its chart names it anew each time. */
export function hasRandomName({ random = [] }: Resource): boolean {
  return random.some((path) => formatPath(path) === 'metadata.name');
}

/** `Deployment (apps/v1)`. */
export function describeKind({ id }: Resource): string {
  return `${id.kind} (${id.apiVersion})`;
}
