import { type Declaration, declarationOf } from '../../kube/definitions.ts';
import type {
  CustomResourceDefinition,
  CustomResourceDefinitionSpec,
  CustomResourceDefinitionVersion,
  JSONSchemaProps,
} from '../../kube/generated/apiextensions-v1.ts';
import { NEWEST_MINOR } from '../../kube/versions.ts';
import { remembered } from '../../model/collections.ts';
import { Field } from '../../model/field.ts';
import type { JsonObject } from '../../model/json.ts';
import type { Resource } from '../../model/resource.ts';
import { builtinSchema } from '../builtin-schemas.ts';
import { type DecodeFault, pathOfPlace, walk } from '../walk.ts';

/** The schema for one version of a custom kind, and the CRD that it is in. */
export interface CustomKind {
  readonly schema: JSONSchemaProps;
  /** Absent for a schema that came without a CRD. */
  readonly definition?: {
    readonly spec: Field<CustomResourceDefinitionSpec>;
    readonly version: Field<CustomResourceDefinitionVersion>;
  };
}

const kindsBySchema = new WeakMap<JsonObject, CustomKind | undefined>();

/** A CustomResourceDefinition as the source of schemas. It is decoded only once an object needs it. */
export class DecodedCrd {
  private static readonly known = new WeakMap<Resource, DecodedCrd>();
  readonly resource: Resource;
  readonly declared: Declaration;
  private decoded: Field<CustomResourceDefinitionSpec> | undefined;
  private kinds: ReadonlyMap<string | undefined, CustomKind> | undefined;

  static of(resource: Resource): DecodedCrd {
    return remembered(DecodedCrd.known, resource, () => new DecodedCrd(resource));
  }

  private constructor(resource: Resource) {
    this.resource = resource;
    this.declared = declarationOf(resource);
  }

  /** It has no value if it cannot be decoded, or has a misspelt key that would put the blame on its objects. */
  get spec(): Field<CustomResourceDefinitionSpec> {
    if (!this.decoded) {
      const { resource } = this;
      const schema = builtinSchema('apiextensions-v1.CustomResourceDefinition');
      const { value, faults } = walk({ spec: resource.written.spec ?? null }, schema, NEWEST_MINOR);
      this.decoded = new Field<CustomResourceDefinition>(resource, faults.some(changesMeaning) ? {} : value).at('spec');
    }
    return this.decoded;
  }

  /** Undefined if the version is not served, or has no schema. */
  servedKind(version: string): CustomKind | undefined {
    const { spec } = this;
    this.kinds ??= new Map(
      servedVersions(spec).flatMap((served) => {
        const schema = served.value?.schema?.openAPIV3Schema;
        return schema ? [[served.value?.name, { schema, definition: { spec, version: served } }]] : [];
      }),
    );
    return this.kinds.get(version);
  }
}

export function servedVersions(spec: Field<CustomResourceDefinitionSpec>): Field<CustomResourceDefinitionVersion>[] {
  return spec
    .at('versions')
    .items()
    .filter(({ value }) => value?.served);
}

/** The kind that a bare schema describes. Keywords that no CRD could have are left out. */
export function kindOfSchema(written: JsonObject): CustomKind | undefined {
  return remembered(kindsBySchema, written, () => {
    const { value } = walk(written, builtinSchema('apiextensions-v1.JSONSchemaProps'), NEWEST_MINOR);
    return value && { schema: value };
  });
}

function changesMeaning(fault: DecodeFault): boolean {
  if (fault.type !== 'unknown-field' || fault.isIgnored) return false;
  return pathOfPlace(fault.place)[1] === 'versions' || fault.place.step === 'spec';
}
