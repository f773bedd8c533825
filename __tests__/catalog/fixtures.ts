import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { hostIn, workspace } from '../support/workspace.ts';

export const CATALOGUE = '{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json';

export const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });

export const SIZED = object({ spec: object({ size: { type: 'integer' } }) });

/** Invalid under `SIZED`, unless it is given other fields. */
export const gadget = (fields = { spec: { size: 'big' } }, kind = 'Gadget', apiVersion = 'shop.example.com/v1') =>
  JSON.stringify({ apiVersion, kind, metadata: { name: 'one' }, ...fields });

export function crd(kind = 'Gadget', version = 'v1', schema = SIZED) {
  const plural = `${kind.toLowerCase()}s`;
  return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ${plural}.shop.example.com
spec:
  group: shop.example.com
  names: {kind: ${kind}, plural: ${plural}}
  scope: Namespaced
  versions:
    - {name: ${version}, served: true, storage: true, schema: {openAPIV3Schema: ${JSON.stringify(schema)}}}
`;
}

export async function checkIn(directory, given = {}, env = {}) {
  const host = hostIn(directory, { env });
  const result = await run(await resolveOptions(given, host), host);
  const { diagnostics } = result.outcome;
  return {
    ...result,
    errors: diagnostics.filter(({ severity }) => severity === 'error').map(({ path }) => path),
    rules: diagnostics.map(({ rule }) => rule),
    messageOf: (id) => diagnostics.find(({ rule }) => rule === id)?.message,
  };
}

export const check = (files, given, env) => checkIn(workspace(files), given, env);
