import { createHash } from 'node:crypto';
import { UsageError } from '../../model/usage-error.ts';
import { Search } from '../files/search.ts';
import { readText } from '../files/text.ts';
import type { Workspace } from '../files/workspace.ts';
import { repositoryRoot } from '../git.ts';
import { pathMatcher } from '../patterns.ts';
import type { PolicySources } from '../policies.ts';
import { isUrl } from '../schemas/address.ts';
import type { SchemaSources } from '../schemas/index.ts';
import { Library } from '../schemas/library.ts';
import { DEFAULT_LOCATION, directoryOf } from '../schemas/template.ts';

export type Grounds = SchemaSources & PolicySources;

/** A digest of the files that any target may be judged by. Undefined where one cannot be read. */
export function digestOfGrounds(grounds: Grounds, workspace: Workspace): string | undefined {
  const hash = createHash('sha256');
  const cwd = workspace.pathOf('.');
  const search = new Search(workspace, pathMatcher(grounds.exclude));
  search.add(repositoryRoot(cwd) ?? cwd);
  for (const file of [...search.files].sort()) {
    const text = readText(workspace.pathOf(file));
    if (typeof text === 'string' && text.includes('CustomResourceDefinition'))
      hash.update(JSON.stringify([file, text]));
  }
  const library = new Library(workspace);
  const locations = grounds.schemaLocations.filter((one) => one !== DEFAULT_LOCATION && !isUrl(one)).map(directoryOf);
  const entries = [...grounds.crds, ...grounds.openapi, ...grounds.policies, ...locations].filter((one) => !isUrl(one));
  try {
    for (const entry of entries) hash.update(JSON.stringify(library.textsIn('', entry)));
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
  return hash.digest('hex');
}
