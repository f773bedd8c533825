import type { Field } from '../model/field.ts';
import { decodeBase64 } from './base64.ts';
import type { CustomResourceDefinition } from './generated/apiextensions-v1.ts';
import { pemTypesIn } from './pem.ts';

/** The release from which the server reads the `caBundle` of a conversion webhook before it is needed. */
export const CA_BUNDLE_CHECKED_SINCE = 31;

export const CA_BUNDLE_HELP =
  'Set it to the PEM file of the authority, encoded in base64. If a controller fills it in, remove it.';

/** The `caBundle` of the CRD's conversion webhook, if it has one in which the server finds no certificate. */
export function refusedCaBundle(definition: Field<CustomResourceDefinition>, minor: number): Field<string> | undefined {
  const bundle = definition.at('spec').at('conversion').at('webhook').at('clientConfig').at('caBundle');
  const text = minor < CA_BUNDLE_CHECKED_SINCE ? undefined : decodeBase64(bundle.value);
  return text && !pemTypesIn(text).includes('CERTIFICATE') ? bundle : undefined;
}
