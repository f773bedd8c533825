import { posix } from 'node:path';
import type { Finding } from '../../model/finding.ts';
import { isJsonObject, type Json, scalarText } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { SKIP_REASONS } from '../../model/project.ts';
import type { Span } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import { isManifestFile, type ManifestFile } from '../../read/classify.ts';
import { isMeantForCluster, isText } from '../../read/manifest-shape.ts';
import { templateAsUnchecked } from '../../read/templates.ts';
import { type PlainUnit, plainUnit } from '../../read/unit.ts';
import { refusedFile } from '../../rules/argo-cd/applications.ts';
import { GlobBudget } from '../../trees/patterns.ts';
import { selectFiles } from '../../trees/search.ts';
import { positionsIn } from '../../yaml/positions.ts';
import { readDocuments } from '../../yaml/read.ts';
import type { RepositoryView } from '../repository.ts';
import { notReproducible, type SpecField } from '../spec-field.ts';
import { matchesArgoGlob } from './globs.ts';
import { argoSettingsIn } from './settings.ts';

const SKIP_MARKER = '+argocd:skip-file-rendering';
const EXTENSION = /\.(?:ya?ml|json)$/;
const MANIFEST_WORDS = ['apiVersion:', 'kind:', 'metadata:'];
const TEMPLATE_ACTION = /^\s*\{\{-?\s*(?:if|range|with|define|include|end)\b/m;

/** The files that a directory source takes. Argo CD knows no chart and no kustomization below it. Throws a `Refusal`. */
export function argoDirectory(source: SpecField, directory: string, repository: RepositoryView): PlainUnit {
  const { tree, context } = repository;
  const options = source.at('directory');
  const [included, excluded] = [matcherOf(options.at('include')), matcherOf(options.at('exclude'))];
  const files = [...selectFiles([tree.pathOf(directory)], context.exclude, tree).files].sort().filter((file) => {
    const inner = posix.relative(directory, file);
    const isReached = options.at('recurse').isTrue || !inner.includes('/');
    return isReached && EXTENSION.test(inner) && (included?.(inner) ?? true) && !excluded?.(inner);
  });
  const mayGoToPlugin = (): boolean => !options.object && argoSettingsIn(tree).pluginDiscovery.length > 0;
  const manifests = files.flatMap((file): ManifestFile | [] => {
    const [read, text] = [context.discoverer.classify(file), tree.peek(file)];
    const manifest = isManifestFile(read) ? read : undefined;
    if (text === undefined) return manifest ?? [];
    // It stays in the unit, so that no other target takes it for a manifest.
    if (text.includes(SKIP_MARKER)) return manifest ? { file, text, resources: [], findings: [] } : [];
    const isTemplate = manifest?.findings.some((one) => templateAsUnchecked(one).length > 0) ?? false;
    const isPlain = manifest && !manifest.skipped && !isTemplate && !file.endsWith('.json');
    if (isPlain || (!isManifestFile(read) && read.reason === SKIP_REASONS.encrypted)) return manifest ?? [];
    const fault = manifest?.findings.length && !isTemplate ? undefined : faultIn(file, text);
    if (!fault || mayGoToPlugin()) return manifest ?? [];
    return { file, text, resources: manifest?.resources ?? [], findings: [fault] };
  });
  if (manifests.length > 0) return plainUnit(directory, '', manifests);
  const refusal = notReproducible(source.at('path'), `it takes no YAML or JSON manifest from ${quote(directory)}`);
  // Argo CD renders Jsonnet. Without that, the directory is known to give nothing, and hides no object.
  const hasJsonnet = tree.entriesIn(directory).some(({ name }) => name.endsWith('.jsonnet'));
  throw hasJsonnet || options.at('jsonnet').value
    ? refusal
    : Object.assign(refusal, { gap: { ...refusal.gap, type: 'unused' } });
}

function matcherOf(at: SpecField): ((file: string) => boolean) | undefined {
  const { text } = at;
  if (text === undefined) return undefined;
  const excess = new GlobBudget().spend(text.replaceAll('/', '_'));
  if (excess) throw notReproducible(at, `the pattern ${quote(text)} ${excess}`);
  return (file) => matchesArgoGlob(text, file);
}

/** Argo CD takes each document with a `kind` for an object. It passes over a YAML file that looks like no manifest. */
function faultIn(file: string, text: string): Finding | undefined {
  const isJson = file.endsWith('.json');
  const refused = (message: string, span?: Span): Finding => ({
    rule: refusedFile.id,
    reason: 'invalid',
    message,
    help: `Move it out of the Application's path, name it in directory.exclude${isJson ? '' : `, or add the comment \`# ${SKIP_MARKER}\``}.`,
    at: { file, span },
  });
  if (isJson && text.trim() === '') return refused('this JSON file is empty, and Argo CD fails on it');
  const documents = readDocuments(file, text);
  const unread = documents.findIndex(({ value }) => !isText(valueAt(value ?? null, ['kind'])));
  const document = documents[unread];
  if (document) {
    if (unread === 0 && !isJson && !MANIFEST_WORDS.every((word) => text.includes(word))) return undefined;
    const [cause] = document.value === undefined ? document.findings : [];
    const what = TEMPLATE_ACTION.test(text) ? 'is a template' : cause ? 'does not parse' : 'is no object with a kind';
    const span = (cause && 'span' in cause.at && cause.at.span) || { ...document.span, end: document.span.start };
    return refused(`this ${what}, and Argo CD fails on it as part of a directory source`, span);
  }
  const foreign = documents.find(({ value = null }) => !isMeantForCluster(value) && !mayBeServed(value));
  if (!foreign) return undefined;
  const kind = quote(scalarText(valueAt(foreign.value ?? null, ['kind'])));
  return refused(
    `Argo CD takes this ${kind} for an object of a directory source, and no cluster accepts it`,
    positionsIn(text, foreign.span)(['kind']).value,
  );
}

/** Another program's file may have a CRD too. The groups of Kubernetes' own config files never do. */
function mayBeServed(value: Json): boolean {
  if (!isJsonObject(value) || !isText(value.apiVersion) || value.apiVersion.includes('.config.k8s.io/')) return false;
  return 'items' in value || ['name', 'generateName'].some((key) => valueAt(value, ['metadata', key]));
}
