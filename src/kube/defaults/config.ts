import { encodeBase64 } from '../base64.ts';
import type { Secret } from '../generated/core-v1.ts';
import type { DefaultsTable, Draft } from './table.ts';

export const configDefaults: DefaultsTable = {
  'v1/Secret': defaultSecret,
  'v1/ServiceAccount'(account): void {
    // The server keeps only the name of each reference.
    account.secrets &&= account.secrets.map(({ name = '' }) => ({ name }));
  },
};

function defaultSecret(secret: Draft<Secret>): void {
  secret.type ||= 'Opaque';
  if (!secret.stringData) return;
  const encoder = new TextEncoder();
  const encoded = Object.entries(secret.stringData).map(([key, text]) => [
    key,
    encodeBase64([...encoder.encode(text)]),
  ]);
  secret.data = { ...secret.data, ...Object.fromEntries(encoded) };
  delete secret.stringData;
}
