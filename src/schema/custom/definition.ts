import { declarationOf } from '../../kube/definitions.ts';
import type {
  CustomResourceDefinition,
  CustomResourceDefinitionSpec,
  CustomResourceDefinitionVersion,
  CustomResourceSubresources,
  JSONSchemaProps,
} from '../../kube/generated/apiextensions-v1.ts';
import { NEWEST_MINOR } from '../../kube/versions.ts';
import { remembered } from '../../model/collections.ts';
import { Field } from '../../model/field.ts';
import type { JsonObject } from '../../model/json.ts';
import type { Resource } from '../../model/resource.ts';
import { builtinSchema } from '../builtin-schemas.ts';
import { type DecodeFault, pathOfPlace, walk } from '../walk.ts';

/** All that judges the objects of one version of a custom kind. */
export interface CustomKind {
  readonly schema: JSONSchemaProps;
  /** Absent for a schema that came without a CRD. */
  readonly definition?: {
    readonly spec: Field<CustomResourceDefinitionSpec>;
    readonly version: Field<CustomResourceDefinitionVersion>;
  };
}

/** A CustomResourceDefinition as the source of schemas. It is decoded only once an object needs it. */
export class Definition {
  private static readonly known = new WeakMap<Resource, Definition>();
  readonly resource: Resource;
  readonly group: string;
  readonly kind: string;
  readonly plural: string;
  private decoded: Field<CustomResourceDefinitionSpec> | undefined;
  private kinds: ReadonlyMap<string | undefined, CustomKind> | undefined;

  static of(resource: Resource): Definition {
    return remembered(Definition.known, resource, () => new Definition(resource));
  }

  private constructor(resource: Resource) {
    const { group, kind, plural } = declarationOf(resource);
    this.resource = resource;
    this.group = group;
    this.kind = kind;
    this.plural = plural;
  }

  /** Without a value if it cannot be decoded, or has a misspelt key that would put the blame on its objects. */
  get spec(): Field<CustomResourceDefinitionSpec> {
    if (!this.decoded) {
      const { resource } = this;
      const schema = builtinSchema('apiextensions-v1.CustomResourceDefinition');
      const { value, faults } = walk({ spec: resource.written.spec ?? null }, schema, NEWEST_MINOR);
      this.decoded = new Field<CustomResourceDefinition>(resource, faults.some(changesMeaning) ? {} : value).at('spec');
    }
    return this.decoded;
  }

  /** Undefined also for a served version that has no schema. */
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

/** A bare schema does not tell whether status is a subresource. It nearly always is, and a guess must not refuse. */
export function subresourcesOf({ definition }: CustomKind): CustomResourceSubresources | undefined {
  return definition ? definition.version.value?.subresources : { status: {} };
}

const kindsBySchema = new WeakMap<JsonObject, CustomKind | undefined>();

/** The kind that a bare schema describes. Keywords that no CRD could have are left out. */
export function kindOfSchema(written: JsonObject): CustomKind | undefined {
  if (!kindsBySchema.has(written)) {
    const { value } = walk(written, builtinSchema('apiextensions-v1.JSONSchemaProps'), NEWEST_MINOR);
    kindsBySchema.set(written, value && { schema: value });
  }
  return kindsBySchema.get(written);
}

function changesMeaning(fault: DecodeFault): boolean {
  if (fault.type !== 'unknown-field' || fault.isIgnored) return false;
  return pathOfPlace(fault.place)[1] === 'versions' || fault.place.step === 'spec';
}
