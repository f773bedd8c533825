import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import type { Resource } from '../../model/resource.ts';
import type { CustomKind, Definition } from './definition.ts';
import { childSchemas } from './props.ts';

const TEST_DATA = /(?:^|\/)_*(?:tests?|testdata|e2e|fixtures?)_*\//;

export function isTestData({ origin }: Resource): boolean {
  return TEST_DATA.test(origin.file);
}

/** Of several copies of a CRD, the likeliest to be in the cluster. A test's may be cut down, and an old one has fewer fields. */
export function likeliestKind(copies: readonly Definition[], version: string): CustomKind | undefined {
  const serving = copies.filter((copy) => copy.servedKind(version));
  const real = serving.filter(({ resource }) => !isTestData(resource));
  const kinds = (real.length > 0 ? real : serving).flatMap((copy) => copy.servedKind(version) ?? []);
  if (kinds.length < 2) return kinds[0];
  const sized = kinds.map((kind) => ({ kind, size: sizeOf(kind.schema) }));
  return sized.reduce((best, next) => (next.size > best.size ? next : best)).kind;
}

function sizeOf(schema: JSONSchemaProps): number {
  return childSchemas(schema).reduce((sum, child) => sum + sizeOf(child), 1 + (schema.enum?.length ?? 0));
}
