import { remembered } from '../../model/collections.ts';
import type { TextSite } from '../../model/finding.ts';
import type { JsonObject } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import { pathInOwnFile } from '../../model/rendering.ts';
import { keysLike, type PathUse } from '../../read/kustomization-file.ts';
import type { KustomizeUnit } from '../../read/unit.ts';
import type { FileTree } from '../../trees/tree.ts';
import { positionsIn } from '../../yaml/positions.ts';
import type { YamlDocument } from '../../yaml/read.ts';

/** A file or a directory that a kustomization names, and that is there. */
export interface Input {
  readonly use: PathUse;
  readonly at: Path;
  /** By the name that reports use. A directory is given by its kustomization file. */
  readonly file: string;
  readonly isDirectory: boolean;
}

/** One of the kustomizations that a build is made of. */
export interface Layer {
  /** Absolute, and with no link in it. */
  readonly directory: string;
  readonly file: string;
  /** Undefined where the file is empty, or only asks for a kustomization to be generated. */
  readonly document: YamlDocument | undefined;
  readonly value: JsonObject;
  readonly inputs: Input[];
}

const positions = new WeakMap<YamlDocument, ReturnType<typeof positionsIn>>();

export function siteInLayer(
  { file, document, value: laid }: Pick<Layer, 'file' | 'document'> & Partial<Layer>,
  at: Path,
  tree: FileTree,
  part: 'key' | 'value' = 'value',
): TextSite {
  const path = laid ? pathInOwnFile(document?.value, laid, at) : at;
  if (!document || !path) return { file };
  const find = remembered(positions, document, () => positionsIn(tree.peek(file) ?? '', document.span));
  const { key, value, depth } = find(path);
  if (depth === 0 && path.length > 0) return { file };
  return { file, span: part === 'key' || depth < path.length ? (key ?? value) : value };
}

/** The unit's fields replace the kustomization's own. In an overlay around it, a name would get two prefixes. */
export function withFieldsOf({ fields, namespace }: KustomizeUnit, own: JsonObject): JsonObject {
  const laid = { ...fields, ...(namespace && { namespace }) };
  const replaced = Object.keys(laid).flatMap((key) => keysLike(own, key));
  return { ...Object.fromEntries(Object.entries(own).filter(([key]) => !replaced.includes(key))), ...laid };
}
