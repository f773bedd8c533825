import { posix } from 'node:path';
import type { Finding } from '../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { SKIP_REASONS } from '../../model/project.ts';
import { quote } from '../../model/wording.ts';
import { HELD_BY_FILTER } from '../../read/discovery.ts';
import { toolReason } from '../../read/foreign.ts';
import { isMeantForCluster } from '../../read/manifest-shape.ts';
import type { StrayFile } from '../../read/unit.ts';
import type { FileTree } from '../../trees/tree.ts';
import { positionsIn } from '../../yaml/positions.ts';
import type { YamlDocument } from '../../yaml/read.ts';

const HARMLESS: readonly string[] = [SKIP_REASONS.localConfig, SKIP_REASONS.encrypted];

/** The first document of a file that is not for a cluster, and that Flux takes for a manifest all the same. */
export function strayIn(file: string, directory: string, isCertain: boolean, tree: FileTree): StrayFile[] {
  const text = tree.peek(file) ?? '';
  if (HELD_BY_FILTER.test(text)) return [];
  for (const document of tree.documentsOf(file)) {
    const fault = faultOf(document, file);
    if (!fault) continue;
    const { span, value } = document;
    const [first] = isJsonObject(value) ? Object.keys(value) : [];
    const key = first === undefined ? undefined : positionsIn(text, span)([first]).key;
    const finding: Finding = {
      rule: 'flux/stray-file',
      reason: 'invalid',
      ...(!(isCertain && fault.fails) && { severity: 'warning' }),
      message: `Flux takes all the YAML below ${quote(directory)} for manifests, and ${fault.what}`,
      help: `Move it away, name it in .sourceignore, or list the manifests in ${posix.join(directory, 'kustomization.yaml')}.`,
      at: { file, span: key ?? { start: span.start, end: span.start } },
    };
    return [{ file, text, finding }];
  }
  return [];
}

/** An object for another program is built, and only fails if the cluster lacks its kind. */
function faultOf({ value }: YamlDocument, file: string): { what: string; fails: boolean } | undefined {
  if (value === undefined) return { what: 'cannot parse this', fails: true };
  if (isEmptyDocument(value)) return undefined;
  if (valueAt(value, ['kind']) === 'Component' && /(?:^|\/)kustomization(?:\.ya?ml)?$/i.test(file))
    return { what: 'fails on a Component among them', fails: true };
  const reason = toolReason(value);
  // Reading the manifests finds what is wrong with one that is meant for a cluster.
  if (reason === undefined && isMeantForCluster(value) && valueAt(value, ['metadata'])) return undefined;
  const lacking = [['kind'], ['metadata', 'name']].find((path) => !valueAt(value, path));
  if (lacking) return { what: `fails on this, which has no ${lacking.join('.')}`, fails: true };
  return reason === undefined || HARMLESS.includes(reason)
    ? undefined
    : { what: `applies this, which is ${reason}`, fails: false };
}

function isEmptyDocument(value: Json): boolean {
  return value === null || ((isJsonObject(value) || isJsonArray(value)) && Object.keys(value).length === 0);
}
