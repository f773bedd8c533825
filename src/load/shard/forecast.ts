import { remembered } from '../../model/maps.ts';
import type { Reader } from '../files/reader.ts';
import { Search } from '../files/search.ts';
import type { Workspace } from '../files/workspace.ts';
import { mayDeploy, signsIn } from '../gitops/signs.ts';
import type { Job } from '../render/job.ts';

/** What the text of a chart or kustomization tells before it is rendered. */
export interface Forecast {
  readonly job: Job;
  readonly files: readonly string[];
  /** It names a kind with which Flux or Argo CD deploys. */
  readonly mayDeploy: boolean;
  /** It names the kind of a CRD, or takes in something whose text is not at hand. */
  readonly mayDefine: boolean;
}

export interface Sight {
  readonly workspace: Workspace;
  readonly reader: Reader;
  readonly remoteBases?: boolean;
}

const RENDERED_FROM = /\.(?:ya?ml|json|tpl)$/i;
const DEFINES = /CustomResourceDefinition|^["']?(?:dependencies|helmCharts)["']?\s*:/m;

export function forecast(jobs: readonly Job[], { workspace, reader, remoteBases }: Sight): Forecast[] {
  const listed = once((directory) => {
    const search = new Search(workspace, () => false);
    search.add(workspace.pathOf(directory), { mayHoldMatches: () => true, accepts: () => true });
    return [...search.files];
  });
  const read = once((file) => {
    const text = RENDERED_FROM.test(file) ? (reader.peek(file) ?? '') : '';
    return { signs: signsIn(text), defines: file.endsWith('.tgz') || DEFINES.test(text) };
  });
  return jobs.map((job) => {
    const { directory, siblings = [], file, files: used = [] } = job.of;
    const files = job.type === 'helm' ? [...[directory, ...siblings].flatMap(listed), ...job.values] : [file, ...used];
    const readings = files.map(read);
    const mayDefine = readings.some(({ defines }) => defines) || (job.type === 'kustomize' && remoteBases === true);
    return { job, files, mayDeploy: mayDeploy(readings.flatMap(({ signs }) => signs)), mayDefine };
  });
}

/** Overlays share their bases, and a chart has a job for each set of values. */
function once<T extends object>(find: (path: string) => T): (path: string) => T {
  const known = new Map<string, T>();
  return (path) => remembered(known, path, () => find(path));
}
