import { remembered } from '../../model/collections.ts';
import {
  isJsonArray,
  isJsonObject,
  isSameJson,
  type Json,
  type JsonObject,
  mergeValues,
  objectOrEmpty,
  ownValue,
} from '../../model/json.ts';
import { formatPath, type Path } from '../../model/path.ts';
import type { InlineValues } from '../../model/rendering.ts';
import { quote } from '../../model/wording.ts';
import type { HelmUnit } from '../../read/unit.ts';
import type { FileTree } from '../../trees/tree.ts';
import { normalisedText } from '../../yaml/lines.ts';
import type { AliasNode, Node } from '../../yaml/nodes.ts';
import { positionsIn, treeOf } from '../../yaml/positions.ts';
import type { YamlDocument } from '../../yaml/read.ts';
import { scalarValue } from '../../yaml/scalars.ts';
import { isJson } from '../../yaml/split.ts';
import { buildValue } from '../../yaml/value.ts';
import { type BuildFault, buildError } from './faults.ts';
import type { ChartInput, Layer } from './inputs.ts';

const NO_ID = { apiVersion: '', kind: '', name: '', namespace: '' };
const OLD_BOOLEAN = /^(?:y|n|yes|no|on|off)$/i;
const SHAPES = { map: 'a map', list: 'a list', scalar: 'a single value' } as const;

/** Values, and whether a null among them is spelt out. */
interface ValuesLayer {
  readonly values: JsonObject;
  readonly inline: readonly InlineValues[];
  spellsNull(path: Path): boolean;
}

/** A value in `valuesInline` that Kustomize cannot merge with the file's. */
interface ValuesClash {
  readonly fault: BuildFault;
  readonly at: Path;
}

/** Kustomize merges `valuesInline` with the values file itself, and gives Helm the result and then the other files. */
export function mergedValuesOf(chart: ChartInput, tree: FileTree): Pick<HelmUnit, 'values' | 'set' | 'inline'> {
  const { entry, layer, valuesFile, additionalValues } = chart;
  const values = objectOrEmpty(entry.valueOf('valuesInline'));
  if (Object.keys(values).length === 0) return { values: [valuesFile ?? [], additionalValues].flat() };

  const inline = { values, inline: inlineIn(layer, entry.pathOf('valuesInline')), spellsNull: () => true };
  const forHelm = valuesFile === undefined ? undefined : fileLayer(valuesFile, tree.documentsOf(valuesFile)[0], tree);
  const root = nodesOf(valuesFile, tree);
  const file = forHelm && root ? { ...forHelm, values: objectOrEmpty(buildValue(asYaml12(root)).value) } : forHelm;
  const [under, over] = file && entry.text('valuesMerge') === 'merge' ? [inline, file] : [file, inline];
  const merged = under ? mergeAsKustomize(under, under.values, over.values, []) : values;
  // The chart's own values stay a file, so that a finding is traced to them as in any other chart.
  const isDefault = forHelm !== undefined && !entry.text('valuesFile');
  const later = additionalValues.flatMap((one) => tree.documentsOf(one).map((part) => fileLayer(one, part, tree)));
  const layers = [under ?? [], over, later].flat().filter((one) => !isDefault || one !== file);
  return {
    values: isDefault ? [valuesFile ?? ''] : [],
    set: later.map((one) => one.values).reduce(mergeValues, isDefault ? changesTo(forHelm.values, merged) : merged),
    inline: layers.flatMap((one) => one.inline),
  };
}

function fileLayer(file: string, document: YamlDocument | undefined, tree: FileTree): ValuesLayer {
  return {
    values: objectOrEmpty(document?.value),
    inline: inlineIn({ file, document }, []),
    spellsNull: (path) => {
      const span = document && positionsIn(tree.peek(file) ?? '', document.span)(path).value;
      return span !== undefined && span.end > span.start;
    },
  };
}

function inlineIn({ file, document }: Pick<Layer, 'file' | 'document'>, path: Path): InlineValues[] {
  if (!document || !isJsonObject(document.value)) return [];
  const resource = { id: NO_ID, written: document.value, origin: { file, document: document.span, within: [] } };
  return [{ under: [], at: { resource, path } }];
}

/** A null on top removes its key, so that Helm falls back on the chart's default. So does an empty value below. */
function mergeAsKustomize(layer: ValuesLayer, under: JsonObject, over: JsonObject, path: Path): JsonObject {
  const keys = [...new Set([...Object.keys(under), ...Object.keys(over)])];
  return Object.fromEntries(
    keys.flatMap((key): [string, Json][] => {
      const [below, above] = [ownValue(under, key), ownValue(over, key)];
      const value = above === undefined ? (below ?? null) : above;
      if (value === null) return above === undefined && layer.spellsNull([...path, key]) ? [[key, null]] : [];
      if (!isJsonObject(value)) return [[key, value]];
      return [[key, mergeAsKustomize(layer, objectOrEmpty(below), objectOrEmpty(above), [...path, key])]];
    }),
  );
}

function changesTo(defaults: JsonObject, values: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) => {
      const own = ownValue(defaults, key);
      if (isSameJson(own, value)) return [];
      return [[key, isJsonObject(own) && isJsonObject(value) ? changesTo(own, value) : value]];
    }),
  );
}

/** Kustomize refuses a key that is a map, a list or a single value on one side, and another of these on the other. */
export function clashInValues({ entry, valuesFile }: ChartInput, tree: FileTree): ValuesClash | undefined {
  const inline = objectOrEmpty(entry.valueOf('valuesInline'));
  const root = Object.keys(inline).length > 0 && nodesOf(valuesFile, tree);
  const file = entry.text('valuesFile') ? quote(entry.text('valuesFile')) : "the chart's values.yaml";
  const clashesIn = (node: Node, value: Json | undefined, path: Path): ValuesClash[] => {
    // Kustomize does not look through an alias as it merges.
    if (value === undefined || value === null || node.type === 'alias') return [];
    if (node.type === 'scalar' && scalarValue(node) === null) return [];
    if (node.type === 'map' && isJsonObject(value))
      return node.entries.flatMap(({ key, value: member }) =>
        key.type === 'scalar' ? clashesIn(member, ownValue(value, key.text), [...path, key.text]) : [],
      );
    const shape = isJsonObject(value) ? 'map' : isJsonArray(value) ? 'list' : 'scalar';
    if (shape === node.type) return [];
    const fault = buildError(
      `${quote(formatPath(path))} is ${SHAPES[shape]} here and ${SHAPES[node.type]} in ${file}, which Kustomize cannot merge`,
      `Give ${SHAPES[node.type]}, or move this value to a file under additionalValuesFiles.`,
    );
    return [{ fault, at: [...entry.pathOf('valuesInline'), ...path] }];
  };
  return root && root.type === 'map' ? clashesIn(root, inline, [])[0] : undefined;
}

function nodesOf(file: string | undefined, tree: FileTree): Node | undefined {
  const [document] = file === undefined ? [] : tree.documentsOf(file);
  if (file === undefined || !isJsonObject(document?.value)) return undefined;
  const source = (tree.peek(file) ?? '').slice(document.span.start, document.span.end);
  return treeOf(normalisedText(source), isJson(source));
}

/** Kustomize reads the file as YAML 1.2, where words such as `off` are text, and it writes a date back with a time. */
function asYaml12(root: Node): Node {
  const converted = new Map<Node, AliasNode['target']>();
  const convert = (node: Node): Node => (node.type === 'alias' ? { ...node, target: once(node.target) } : once(node));
  const once = (node: AliasNode['target']): AliasNode['target'] =>
    remembered(converted, node, () => {
      if (node.type === 'list') return { ...node, items: node.items.map(convert) };
      if (node.type === 'map')
        return {
          ...node,
          entries: node.entries.map(({ key, value }) => ({ key: convert(key), value: convert(value) })),
        };
      if (!node.isPlain || node.tag !== undefined) return node;
      if (OLD_BOOLEAN.test(node.text)) return { ...node, isPlain: false };
      return /^\d{4}-\d\d-\d\d$/.test(node.text) ? { ...node, text: `${node.text}T00:00:00Z` } : node;
    });
  return convert(root);
}
