import type { Finding } from '../model/finding.ts';
import { type Json, parseJson } from '../model/json.ts';
import { SKIP_REASONS, type Skipped } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import { count } from '../model/wording.ts';
import { asDisplayed } from '../yaml/invisible.ts';
import { withPlainBreaks } from '../yaml/lines.ts';
import { LOST_OBJECT, type YamlDocument } from '../yaml/read.ts';
import { formatReason, isLocalConfig, isValuesName, NOT_KUBERNETES, toolReason } from './foreign.ts';
import { isMeantForCluster } from './manifest-shape.ts';
import { objectsOfDocument } from './objects.ts';
import { sketchOf } from './oversized.ts';
import { type FilledDocument, readFilled, substitutionFindings } from './placeholders.ts';
import type { SuppliedValues } from './substitute.ts';
import { templateFinding } from './templates.ts';
import { withEncodedCiphertext, withUnknowns } from './unknowns.ts';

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

const LARGE_TEXT = 2 ** 15;
const TYPE_KEY = /\b(?:kind|api.?version)["']?\s*:/i;
const YTT_DIRECTIVE = /^#@ ?(?:load\(|overlay\/|data\/values)/m;
const OBJECT_BODY = /^["']?(?:meta\w*|spec|data|stringData|binaryData|items|rules|subjects)["']?\s*:/im;
/** After one of these, the value is not what the text seems to say. */
const MISREADINGS: ReadonlySet<string> = new Set(['yaml/lost-document', LOST_OBJECT, 'yaml/invisible-character']);

/** `isNamed` is for a file that the user named, where only the content may speak against it. */
export function classify(
  file: string,
  text: string,
  supply: SuppliedValues = {},
  isNamed: boolean = false,
): ManifestFile | Skipped {
  const plainReason = reasonAtAGlance(file, text, isNamed);
  if (plainReason) return { file, reason: plainReason };
  const documents = readFilled(file, text, supply);
  const shapes = documents.map((document) => shapeOf(document, text));
  const reasons = shapes.map(toolReason);
  const others = reasons.filter((reason) => reason !== undefined);
  if (!shapes.some(isMeantForCluster)) {
    return { file, reason: documents[0] ? (others[0] ?? formatReason(shapes[0])) : SKIP_REASONS.empty };
  }
  const kept = documents.filter((_, index) => reasons[index] === undefined);
  const template = templateFinding(file, text, kept);
  if (template) return { file, text, resources: [], findings: [template] };
  const { resources, findings } = objectsIn(file, text, kept);
  if (others.length === 0) return { file, text, resources, findings };
  const reason = `${count(others.length, 'document')} among its manifests: ${others[0]}`;
  return { file, text, resources, findings, skipped: { file, reason } };
}

/** All that helm or kustomize prints is sent to the cluster, whatever it looks like, unless it is marked as local. */
export function readOutput(
  file: string,
  text: string,
  supply: SuppliedValues = {},
): Pick<ManifestFile, 'resources' | 'findings'> {
  const documents = readFilled(file, text, supply).filter(({ value = null }) => !isLocalConfig(value));
  const { resources, findings } = objectsIn(file, text, documents);
  return { resources: resources.map(withEncodedCiphertext), findings };
}

export function isManifestFile(result: ManifestFile | Skipped): result is ManifestFile {
  return 'resources' in result;
}

/** What needs no YAML parser to tell. Lock files and API descriptions would otherwise take most of a run's time. */
function reasonAtAGlance(file: string, text: string, isNamed: boolean): string | undefined {
  if (text.includes('#@') && YTT_DIRECTIVE.test(text)) return 'a ytt template';
  // Many charts take a `kind` and an `apiVersion` among their values.
  const mayBeValues = isValuesName(file.slice(file.lastIndexOf('/') + 1)) && !text.includes('metadata');
  if (mayBeValues && !(isNamed && OBJECT_BODY.test(text))) return 'Helm values';
  if (text.length < LARGE_TEXT) return undefined;
  if (!TYPE_KEY.test(withoutNuls(text))) return NOT_KUBERNETES;
  const value = parseJson(text);
  return value === undefined || isMeantForCluster(value) ? undefined : (toolReason(value) ?? formatReason(value));
}

/** A typo in a manifest's first line can leave a value that is only that line, so the text gets the last word. */
function shapeOf({ value, span, findings }: YamlDocument, text: string): Json {
  const isCutShort = typeof value === 'string' || findings.some(({ rule }) => MISREADINGS.has(rule));
  if (value !== undefined && (!isCutShort || isMeantForCluster(value))) return value;
  return sketchOf(asDisplayed(withPlainBreaks(withoutNuls(text.slice(span.start, span.end)))));
}

/** UTF-16 without a byte order mark reads as text with a NUL beside each letter. kubectl refuses it, and so must we. */
function withoutNuls(text: string): string {
  return text.replaceAll('\0', '');
}

function objectsIn(
  file: string,
  text: string,
  documents: readonly FilledDocument[],
): Pick<ManifestFile, 'resources' | 'findings'> {
  const resources: Resource[] = [];
  const findings: Finding[] = [];
  for (const document of documents) {
    const objects = objectsOfDocument(document.value ?? null, file, text, document.span);
    const source = text.slice(document.span.start, document.span.end);
    const own = withUnknowns(objects.resources, source, document);
    for (const resource of own) resources.push(resource);
    // Kustomize prints each object as a document of its own.
    for (const finding of own[0] && document.faults ? substitutionFindings(own[0], document) : [])
      findings.push(finding);
    for (const finding of document.findings.concat(objects.findings)) findings.push(finding);
  }
  return { resources, findings };
}
