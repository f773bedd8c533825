import { isJsonObject } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { isSubstitutionDisabled, mayHoldPlaceholder, placeholdersIn, variableOf } from '../model/placeholder.ts';
import type { Resource, Substitution, UnknownValue } from '../model/resource.ts';
import { SOPS_VALUE } from '../trees/commit-files.ts';
import { type FilledDocument, hasSopsMetadata, visitTexts } from './placeholders.ts';

const CIPHERTEXT = /^ENC\[[A-Z0-9_]+,.*\]\s*$/s;

/** Tells a document's objects what was substituted in them, and which of their keys and values are still not known. */
export function withUnknowns(
  resources: readonly Resource[],
  source: string,
  { substitution, open }: FilledDocument,
): readonly Resource[] {
  if (!substitution && !mayBeUnknown(source)) return resources;
  // Substitution runs once, so what an escape or a value leaves behind is plain text.
  const inSource = substitution && new Set(placeholdersIn(source));
  const isLeft = (placeholder: string): boolean =>
    open && placeholder.startsWith('$')
      ? open.has(variableOf(placeholder)) && !substitution?.values.has(placeholder)
      : (inSource?.has(placeholder) ?? true) && !substitution?.values.has(placeholder);
  return resources.map((resource) => withOwnUnknowns(resource, isLeft, substitution));
}

function mayBeUnknown(text: string): boolean {
  return mayHoldPlaceholder(text) || text.includes('ENC[');
}

function withOwnUnknowns(
  resource: Resource,
  isLeft: (placeholder: string) => boolean,
  substitution?: Substitution,
): Resource {
  const { written, origin } = resource;
  const isDisabled = isSubstitutionDisabled(written);
  const isOpen = (placeholder: string): boolean => !(isDisabled && placeholder.startsWith('$')) && isLeft(placeholder);
  const unknowns: UnknownValue[] = [];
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
    .map(([key]): UnknownValue => ({ type: 'ciphertext', path: ['data', key], isKey: false }));
  return encrypted.length > 0 ? { ...resource, unknowns: [...(resource.unknowns ?? []), ...encrypted] } : resource;
}
