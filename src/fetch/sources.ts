import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { KUSTOMIZATION_NAMES } from '../kube/kustomization.ts';
import { isJsonArray, type Json, scalarText } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { pathReferencesIn } from '../read/kustomization-file.ts';
import type { Host } from '../trees/host.ts';
import { Reader } from '../trees/reader.ts';
import { NEVER_SEARCHED } from '../trees/search.ts';
import { Workspace } from '../trees/workspace.ts';
import { readDocuments } from '../yaml/read.ts';

/** A kind of file that names what is downloaded. */
interface DownloadListing {
  matches(name: string): boolean;
  addressesIn(document: Json): string[];
}

const CHARTS: DownloadListing = {
  matches: (name) => name === 'Chart.yaml' || name === 'requirements.yaml',
  addressesIn(document): string[] {
    const dependencies = valueAt(document, ['dependencies']);
    return isJsonArray(dependencies) ? dependencies.map((each) => scalarText(valueAt(each, ['repository']))) : [];
  },
};
const KUSTOMIZATIONS: DownloadListing = {
  matches: (name) => KUSTOMIZATION_NAMES.includes(name),
  addressesIn: (document) => pathReferencesIn(document).map(({ written }) => written),
};

/** The addresses that a tree's files name. They are read now, while the tree exists, and parsed only on demand. */
export function remoteSourcesIn(host: Host, remoteBases: boolean): () => string[] {
  const kinds = remoteBases ? [CHARTS, KUSTOMIZATIONS] : [CHARTS];
  const workspace = new Workspace(host);
  const reader = new Reader(workspace, new Uint8Array());
  const found: { readonly kind: DownloadListing; readonly text: string }[] = [];
  const directories = [workspace.boundaryOf(workspace.pathOf('.'))];
  for (const directory of directories) {
    for (const entry of readdirSync(directory, { withFileTypes: true })) {
      if (entry.isDirectory() && !NEVER_SEARCHED.has(entry.name)) directories.push(join(directory, entry.name));
      const kind = kinds.find(({ matches }) => matches(entry.name));
      const text = kind && reader.peek(workspace.nameOf(join(directory, entry.name)));
      if (kind && text?.includes('://')) found.push({ kind, text });
    }
  }
  return () =>
    found.flatMap(({ kind, text }) => readDocuments('', text).flatMap(({ value }) => kind.addressesIn(value ?? null)));
}
