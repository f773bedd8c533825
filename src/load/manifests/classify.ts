import type { Finding } from '../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import type { Skipped } from '../../model/project.ts';
import type { Resource } from '../../model/resource.ts';
import { count } from '../../model/wording.ts';
import { readDocuments, type YamlDocument } from '../../yaml/read.ts';
import { formatReason, NOT_KUBERNETES, toolReason } from './foreign.ts';
import { DocumentObjects } from './objects.ts';
import { isText, looksLikeManifest } from './recognise.ts';
import { sketchOf } from './sketch.ts';

/** A file that is meant for a cluster, whether or not it gave an object. */
export interface ManifestFile {
  readonly file: string;
  /** Undefined where it could not be read. */
  readonly text?: string;
  readonly resources: readonly Resource[];
  readonly findings: readonly Finding[];
  /** Documents among the manifests that are for another program. */
  readonly skipped?: Skipped;
}

/** Spares parsing the lock files and data that every repository has. No manifest lacks all of these words. */
const MAY_BE_MANIFEST = /kind|api.?version|metadata/i;

export function classify(file: string, text: string): ManifestFile | Skipped {
  const isWorthReading = MAY_BE_MANIFEST.test(text) || text.length < 2 ** 16;
  if (!isWorthReading) return { file, reason: NOT_KUBERNETES };
  const documents = readDocuments(file, text).map((document) => ({ document, shape: shapeOf(document, text) }));
  const others = documents.flatMap(({ shape }) => reasonToLeave(shape) ?? []);
  if (!documents.some(({ shape }) => isMeantForCluster(shape))) {
    return { file, reason: documents[0] ? (others[0] ?? formatReason(documents[0].shape)) : 'holds no document' };
  }
  const kept = documents.filter(({ shape }) => reasonToLeave(shape) === undefined);
  const parts = kept.map(({ document }) => objectsIn(file, text, document));
  const reason = `${count(others.length, 'document')} among its manifests: ${others[0]}`;
  return {
    file,
    text,
    resources: parts.flatMap(({ resources }) => resources),
    findings: parts.flatMap(({ findings }) => findings),
    ...(others.length > 0 && { skipped: { file, reason } }),
  };
}

export function isManifestFile(result: ManifestFile | Skipped): result is ManifestFile {
  return 'resources' in result;
}

function shapeOf({ value, span }: YamlDocument, text: string): Json {
  return value === undefined ? sketchOf(text.slice(span.start, span.end)) : value;
}

function reasonToLeave(shape: Json): string | undefined {
  return isJsonObject(shape) ? toolReason(shape) : undefined;
}

function isMeantForCluster(shape: Json): boolean {
  if (!isJsonArray(shape)) return isJsonObject(shape) && looksLikeManifest(shape) && !toolReason(shape);
  // A list of references, as in a role binding's subjects, has a type but no metadata.
  const isWhole = (item: Json): boolean => isJsonObject(item) && isText(item.apiVersion) && isJsonObject(item.metadata);
  return shape.length > 0 && shape.every((item) => isWhole(item) && isMeantForCluster(item));
}

function objectsIn(file: string, text: string, document: YamlDocument): Pick<ManifestFile, 'resources' | 'findings'> {
  const objects = new DocumentObjects(file, text, document.span);
  if (document.value !== undefined) objects.addDocument(document.value);
  return { resources: objects.resources, findings: [...document.findings, ...objects.findings] };
}
