import type { FileSource, RemoteSource } from '../../fetch/source.ts';
import { isUrl } from '../../fetch/urls.ts';
import { isRange } from '../../fetch/versions.ts';
import type { DeployingObject } from '../deploying-object.ts';
import { download, ownRevision, type SourceFiles } from '../downloads.ts';
import { isNamedFor, isPinned, sourceMatchOf } from '../repository.ts';
import { notReproducible, requireText, type SpecField } from '../spec-field.ts';

/** The files of an Application's source. Whether it has `path` may show it to be this repository. Throws a `Refusal`. */
export async function filesOfSource(source: SpecField, path: string, by: DeployingObject): Promise<SourceFiles> {
  const { repository, ownNames } = by;
  const [url, version] = [source.at('repoURL'), source.at('targetRevision')];
  const [chart, revision] = [source.at('chart').text, requireText(version)];
  const fetched = (remote: Exclude<RemoteSource, FileSource>): Promise<SourceFiles> =>
    download({ source: { ...remote, isForArgoCd: true }, url, version: revision ? version : url }, by);
  const tagPrefix = source.at('tagPrefix').text;
  const isArtifact = url.text?.startsWith('oci://');
  if (chart === undefined && !isArtifact) {
    const match = sourceMatchOf(url.text, ownNames, revision);
    const isHere = match === 'here' || (match === 'perhaps' && repository.holds(path));
    if (isHere && url.text !== undefined && isPinned(revision))
      return ownRevision(
        { source: { type: 'git', url: url.text, revision, tagPrefix, isForArgoCd: true }, url, version },
        by,
      );
    if (isHere) return { repository };
  }
  if (url.text === undefined) throw notReproducible(url.orParent, 'it names no repository');
  if (!isArtifact && chart === undefined) return fetched({ type: 'git', url: url.text, revision, tagPrefix });
  // A registry's address has no scheme. With `oci://` the address is the chart's own, whatever `chart` says.
  if (!isArtifact && chart !== undefined)
    return fetched({
      type: 'chart',
      url: isUrl(url.text) ? url.text : `oci://${url.text}`,
      name: chart,
      version: revision ?? '*',
    });
  const root = repository.context.ownArtifacts?.[url.text];
  if (root !== undefined) return { repository: repository.rootedAt(root) };
  if (isNamedFor(url.text, ownNames) && repository.holds(path)) return { repository };
  const key = revision?.startsWith('sha256:') ? 'digest' : isRange(revision ?? '') ? 'range' : 'tag';
  return fetched({ type: 'artifact', url: url.text, [key]: revision?.replaceAll('+', '_') });
}
