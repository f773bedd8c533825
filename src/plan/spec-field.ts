import { generationOf } from '../kube/deployers.ts';
import type { FieldSite, Finding } from '../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import type { Gap } from '../model/project.ts';
import type { InlineValues } from '../model/rendering.ts';
import { describeResource, type Resource } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import type { Unit } from '../read/unit.ts';

/** A field of an object that no schema has judged yet. A value of the wrong type reads as an absent one. */
export class SpecField {
  readonly resource: Resource;
  readonly path: Path;

  constructor(resource: Resource, path: Path = []) {
    this.resource = resource;
    this.path = path;
  }

  at(...steps: Path): SpecField {
    return new SpecField(this.resource, [...this.path, ...steps]);
  }

  get value(): Json | undefined {
    return valueAt(this.resource.written, this.path) ?? undefined;
  }

  /** Undefined where it is empty, as Go reads it. */
  get text(): string | undefined {
    const { value } = this;
    return typeof value === 'string' && value !== '' ? value : undefined;
  }

  get isTrue(): boolean {
    return this.value === true;
  }

  /** Undefined where it is empty. */
  get object(): JsonObject | undefined {
    const { value } = this;
    return isJsonObject(value) && Object.keys(value).length > 0 ? value : undefined;
  }

  get items(): SpecField[] {
    const { value } = this;
    return isJsonArray(value) ? value.map((_, index) => this.at(index)) : [];
  }

  get texts(): string[] {
    return this.items.flatMap(({ text }) => text ?? []);
  }

  /** The field itself where it is written, and else the nearest that is. */
  get orParent(): SpecField {
    return this.value !== undefined || this.path.length === 0
      ? this
      : new SpecField(this.resource, this.path.slice(0, -1)).orParent;
  }

  /** Only these keys, so that no other reaches a program. */
  pick(...keys: readonly string[]): JsonObject {
    return withoutEmpty(Object.fromEntries(keys.map((key) => [key, this.at(key).value])));
  }
}

export function withoutEmpty(fields: Readonly<Record<string, Json | undefined>>): JsonObject {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([key, value]) =>
      value === undefined || (isJsonArray(value) && value.length === 0) ? [] : [[key, value]],
    ),
  );
}

/** Where a field is written: in its object, or else in the parameter or the ApplicationSet that gives it. */
export function writtenSite(site: FieldSite): FieldSite {
  const parameters = generationOf(site.resource)?.parametersAt(site.path);
  return parameters?.find(({ under }) => under.length === 0)?.at ?? siteInSet(site);
}

function siteInSet({ resource, path }: FieldSite): FieldSite {
  const generation = generationOf(resource);
  return generation ? { resource: generation.set, path: generation.pathInSet(path) } : { resource, path };
}

/** The same values, at the fields where they are written. A map that several fields give is split by key. */
export function writtenValues({ under, at }: InlineValues): InlineValues[] {
  const field = new SpecField(at.resource, at.path);
  const generation = generationOf(at.resource);
  const keys = generation?.isCombined(at.path) ? Object.keys(field.object ?? {}) : [];
  if (keys.length > 0) return keys.flatMap((key) => writtenValues({ under: [...under, key], at: field.at(key) }));
  const parameters = generation?.parametersAt(at.path) ?? [];
  return [{ under, at: siteInSet(at) }, ...parameters.map((one) => ({ ...one, under: [...under, ...one.under] }))];
}

export const MISSING_PATH = 'render/missing-path';
export const REFUSED_SETTING = 'render/refused-setting';
export const NOT_FOLLOWED = 'render/not-followed';

/** Thrown where an object deploys something that the gate cannot follow. */
export class Refusal {
  readonly gap: Gap;
  /** A directory that helm or kustomize alone need not be able to render. */
  pluginDirectory?: string;

  /** No doubt about the checked-out files softens it. */
  isProved?: boolean;

  /** `why` is a phrase for the list of what was not checked, and for the message unless `kind` has one. */
  constructor(at: SpecField, why: string, kind: Omit<Finding, 'at' | 'message'> & Partial<Finding>, type: Gap['type']) {
    const { resource, path } = writtenSite(at);
    const reason = resource === at.resource ? why : `${why}, for the Application ${quote(at.resource.id.name)}`;
    const cause = { message: `what this deploys was not rendered: ${reason}`, ...kind, at: { resource, path } };
    const subject = `what ${describeResource(resource.id)} deploys`;
    this.gap = { type, subject, reason, objects: 0, causes: [cause], paths: [], resources: [resource] };
  }
}

export function notFollowed(at: SpecField, why: string, help: string, type: Gap['type'] = 'unreadable'): Refusal {
  return new Refusal(at, why, { rule: NOT_FOLLOWED, reason: 'unsupported', help }, type);
}

export function fromElsewhere(at: SpecField, what: string, origin: string = 'outside this repository'): Refusal {
  const help = 'To check it too, render it in an earlier step and give the output to the gate.';
  return notFollowed(at, `${what} comes from ${origin}`, help, 'remote');
}

export function notReproducible(at: SpecField, why: string): Refusal {
  return notFollowed(
    at,
    why,
    'To check it as it is deployed, render it in an earlier step and give the output to the gate.',
  );
}

export function refusedByController(at: SpecField, why: string): Refusal {
  const help = 'Correct the ApplicationSet, or Argo CD will report an error on it and leave out Applications.';
  return new Refusal(at, why, { rule: NOT_FOLLOWED, reason: 'invalid', severity: 'warning', help }, 'unreadable');
}

/** `message` says what is wrong, and that the controller refuses it. */
export function refusedSetting(at: SpecField, message: string, help: string): Refusal {
  const refusal = new Refusal(at, message, { rule: REFUSED_SETTING, reason: 'invalid', message, help }, 'unreadable');
  return Object.assign(refusal, { isProved: true });
}

/** A version such as `1.2` is a number unless it has quotes. */
export function requireText(at: SpecField): string | undefined {
  if (at.value === undefined || typeof at.value === 'string') return at.text;
  throw refusedSetting(
    at,
    `${String(at.path.at(-1))} must be a string, or the cluster refuses it`,
    'Put it in quotes.',
  );
}

export function madeByPlugin(at: SpecField, directory: string): Refusal {
  return Object.assign(notReproducible(at, 'a plugin makes its manifests'), { pluginDirectory: directory });
}

export function missingPath(at: SpecField, why: string): Refusal {
  const help = 'Correct the path, or commit what it names.';
  return new Refusal(at, why, { rule: MISSING_PATH, reason: 'notFound', help }, 'unreadable');
}

/** What a reader gives, or the refusal that it throws. Nothing where the user excluded the path. */
export async function attempt(read: () => Promise<Unit | undefined>): Promise<(Unit | Refusal)[]> {
  try {
    return [(await read()) ?? []].flat();
  } catch (error) {
    if (error instanceof Refusal) return [error];
    throw error;
  }
}
