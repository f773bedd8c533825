import { isJsonArray, isJsonObject, isSameJson, type Json, type JsonObject, ownValue } from '../../../model/json.ts';
import { alternativesOf } from './alternatives.ts';
import { believable, type Dialect } from './dialects.ts';
import { ownKeywords, typeKeywords } from './keywords.ts';
import { hasReference, merged, partsOf, propertiesOf } from './references.ts';

export const OPEN = 'x-kubernetes-preserve-unknown-fields';
const EMBEDDED = 'x-kubernetes-embedded-resource';
const ANYTHING: JsonObject = { [OPEN]: true };
const DEEPEST = 150;
const MOST_NODES = 200_000;
const MOST_REFERENCES = 10_000;

interface Position {
  /** What the objects hold here. References may form a cycle, so they are unrolled only as far as there are values. */
  readonly values: readonly Json[];
  readonly depth: number;
  /** One reference past the values is still followed, since a misplaced field may belong there. */
  readonly isPastValues?: boolean;
  readonly isBranch?: boolean;
  /** Only the names and types of fields count. */
  readonly isShapeOnly?: boolean;
}

/** Rewrites a schema in the terms of a CRD. What those cannot say is left out, so the result never allows less. */
export class Converter {
  private readonly document: JsonObject;
  private readonly dialect: Dialect;
  private nodes = 0;
  private references = 0;

  constructor(document: JsonObject, dialect: Dialect) {
    this.document = document;
    this.dialect = dialect;
  }

  get isExhausted(): boolean {
    return this.nodes > MOST_NODES || this.references > MOST_REFERENCES;
  }

  convert(written: Json | undefined, position: Position): JsonObject {
    return believable(this.translate(written, position), this.dialect);
  }

  private translate(written: Json | undefined, position: Position): JsonObject {
    this.nodes++;
    if (!isJsonObject(written) || position.depth > DEEPEST || this.isExhausted) return ANYTHING;
    const parts = partsOf(written, this.document);
    const schema = merged(parts);
    const fallback = this.defaultOf(schema, written, position);
    const isIdleReference = hasReference(written) && position.values.length === 0;
    if (isIdleReference && position.isPastValues) return { ...ANYTHING, ...fallback };
    if (hasReference(written)) this.references++;

    const here = { ...position, depth: position.depth + 1, isPastValues: position.isPastValues || isIdleReference };
    const type = typeKeywords(schema);
    const asBranch = (branch: Json): Json => this.convert(branch, { ...here, isBranch: true });
    const demands = position.isShapeOnly ? [] : parts.flatMap((part) => alternativesOf(part, schema, asBranch));
    return {
      ...type,
      ...this.limitsOf(schema, position),
      ...this.contentsOf(schema, type, here),
      ...fallback,
      ...(demands.length > 0 && { allOf: demands }),
      // Only the schema outside the branches has nulls dropped.
      ...(position.isBranch && { nullable: true }),
    };
  }

  private limitsOf(schema: JsonObject, { isShapeOnly }: Position): JsonObject {
    const keywords = ownKeywords(schema);
    return isShapeOnly ? { [EMBEDDED]: keywords[EMBEDDED] ?? false } : keywords;
  }

  /** JSON Schema never validates a default, so some are zero values that would fail. */
  private defaultOf(schema: JsonObject, written: JsonObject, { isBranch }: Position): JsonObject {
    const { default: value = null, enum: choices } = schema;
    const isEmptyStruct = hasReference(written) && isSameJson(value, {});
    const isNoChoice = isJsonArray(choices) && !choices.some((choice) => isSameJson(choice, value));
    return value === null || isBranch || isEmptyStruct || isNoChoice ? {} : { default: value };
  }

  private contentsOf(schema: JsonObject, { type, ...typing }: JsonObject, position: Position): JsonObject {
    if (type === 'array') return { items: this.itemsOf(schema, position) };
    if (type === 'object') return this.membersOf(schema, position);
    if (type !== undefined || typing['x-kubernetes-int-or-string']) return {};
    const items = schema.items !== undefined && { items: this.itemsOf(schema, position) };
    return { ...this.membersOf(schema, position), ...items };
  }

  private itemsOf({ items, prefixItems }: JsonObject, position: Position): JsonObject {
    const values = position.values.filter(isJsonArray).flat();
    return this.convert(prefixItems ? undefined : items, { ...position, values });
  }

  private membersOf(schema: JsonObject, position: Position): JsonObject {
    const objects = position.values.filter(isJsonObject);
    const fields = propertiesOf(schema);
    const converted = Object.entries(fields).map(([key, field]) => {
      const values = objects.map((object) => ownValue(object, key)).filter((value) => value !== undefined);
      return [key, this.convert(field, { ...position, values })] as const;
    });
    const properties = converted.length > 0 && { properties: Object.fromEntries(converted) };
    const { additionalProperties: others, patternProperties } = schema;
    if (isJsonObject(others) && !patternProperties) {
      const values = objects.flatMap((object) => Object.values(object));
      return { ...properties, additionalProperties: this.convert(others, { ...position, values }) };
    }
    // JSON Schema allows unlisted fields unless it says otherwise; a cluster's document lists all or none.
    const isClosed = others === false || (others === undefined && properties && this.dialect !== 'json-schema');
    // The catalogue's converter closes even the objects that keep unknown fields.
    const isOpen = !isClosed || schema[OPEN] === true || patternProperties !== undefined;
    return { ...properties, ...(isOpen && ANYTHING) };
  }
}
