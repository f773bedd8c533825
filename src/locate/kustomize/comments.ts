import { isKustomizationName } from '../../kube/kustomization.ts';
import type { Span } from '../../model/resource.ts';
import { commentsIn } from '../../yaml/comments.ts';
import { Files } from './files.ts';
import { contentOf } from './patches.ts';
import { patchEntriesOf } from './transformers.ts';

/** The comments of a kustomization's inline patches, which to YAML are only part of a string. */
export function commentsInPatches(file: string, text: string): Span[] {
  if (!isKustomizationName(file)) return [];
  const files = new Files(new Map([[file, text]]));
  const entries = files.documentsOf(file).flatMap((kustomization) => patchEntriesOf(kustomization, files));
  return entries.flatMap((entry) => {
    const patch = contentOf(entry).inlineText();
    return [...commentsIn(patch.text)].map(patch.toFile);
  });
}
