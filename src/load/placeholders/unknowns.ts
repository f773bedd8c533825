import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import { type Path, valueAt } from '../../model/path.ts';
import { mayHoldPlaceholder, placeholdersIn } from '../../model/placeholder.ts';
import type { Resource, Unknown } from '../../model/resource.ts';
import { type FilledDocument, hasSopsMetadata, isSubstitutionDisabled } from './documents.ts';

const CIPHERTEXT = /^ENC\[[A-Z0-9_]+,.*\]\s*$/s;
const SOPS_VALUE = 'ENC[AES256_GCM,';

/** Tells a document's objects what was substituted in them, and which of their keys and values are still not known. */
export function withUnknowns(
  resources: readonly Resource[],
  source: string,
  document: FilledDocument,
): readonly Resource[] {
  if (!mayBeUnknown(source)) return resources;
  // Substitution runs once, so what an escape or a value leaves behind is plain text.
  const inSource = document.substitution && new Set(placeholdersIn(source));
  return resources.map((resource) => withOwnUnknowns(resource, inSource, document));
}

function mayBeUnknown(text: string): boolean {
  return mayHoldPlaceholder(text) || text.includes('ENC[');
}

function withOwnUnknowns(
  resource: Resource,
  inSource: ReadonlySet<string> | undefined,
  { substitution }: FilledDocument,
): Resource {
  const { written, origin } = resource;
  const isDisabled = isSubstitutionDisabled(written);
  const isOpen = (placeholder: string): boolean =>
    !(isDisabled && placeholder.startsWith('$')) &&
    (inSource?.has(placeholder) ?? true) &&
    !substitution?.values.has(placeholder);
  const unknowns: Unknown[] = [];
  const isEncrypted = hasSopsMetadata(written);
  visitTexts(written, [], (text, path, isKey) => {
    if (!mayBeUnknown(text) || (isEncrypted && path[0] === 'sops')) return;
    const placeholder = placeholdersIn(text).find(isOpen);
    if (CIPHERTEXT.test(text)) unknowns.push({ type: 'ciphertext', path: [...path], isKey });
    else if (placeholder) unknowns.push({ type: 'placeholder', placeholder, path: [...path], isKey });
  });
  if (isEncrypted) unknowns.push({ type: 'ciphertext', path: ['sops'], isKey: true });
  const before = substitution && valueAt(substitution.before, origin.within);
  return {
    ...resource,
    ...(unknowns.length > 0 && { unknowns }),
    ...(substitution && { substitution: { ...substitution, before: isJsonObject(before) ? before : {} } }),
  };
}

/** A `secretGenerator` encodes an encrypted file as it is, and Flux decrypts the file before the build. */
export function withEncodedCiphertext(resource: Resource): Resource {
  const { data } = resource.written;
  if (resource.id.kind !== 'Secret' || !isJsonObject(data)) return resource;
  const encrypted = Object.entries(data)
    .filter(([, value]) => typeof value === 'string' && Buffer.from(value, 'base64').includes(SOPS_VALUE))
    .map(([key]): Unknown => ({ type: 'ciphertext', path: ['data', key], isKey: false }));
  return encrypted.length > 0 ? { ...resource, unknowns: [...(resource.unknowns ?? []), ...encrypted] } : resource;
}

function visitTexts(
  value: Json,
  path: (string | number)[],
  visit: (text: string, path: Path, isKey: boolean) => void,
): void {
  if (typeof value === 'string') visit(value, path, false);
  if (typeof value !== 'object' || value === null) return;
  for (const [step, member] of isJsonArray(value) ? value.entries() : Object.entries(value)) {
    path.push(step);
    if (typeof step === 'string') visit(step, path, true);
    visitTexts(member, path, visit);
    path.pop();
  }
}
