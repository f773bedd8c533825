import type { Renderings } from '../../model/rendering.ts';
import type { Resource } from '../../model/resource.ts';
import type { ManifestFile } from '../manifests/classify.ts';
import { templateAsUnchecked } from '../placeholders/template.ts';
import type { Job } from '../render/job.ts';
import type { RenderedTarget } from '../render/target.ts';
import { targetOf } from '../targets/plain.ts';
import { namesOf, reasonFor } from './naming.ts';
import type { Request } from './survey.ts';

/** A target for each request. `built` keeps those of earlier rounds. */
export async function deliver(
  requests: ReadonlyMap<string, Request>,
  built: Map<string, RenderedTarget>,
  defaults: readonly RenderedTarget[],
  render: (jobs: readonly Job[]) => Promise<RenderedTarget[]>,
): Promise<{ directory: string; rendered: RenderedTarget; by: Resource[] }[]> {
  const names = namesOf([...requests.values()]);
  const byName = new Map(defaults.map((rendered) => [rendered.target.name, rendered]));
  const wanted = [...requests].map(([key, request]) => {
    const name = names.get(request) ?? request.directory;
    return { id: `${name}\n${key}`, name, reason: reasonFor(request), request };
  });
  const jobs = wanted.flatMap(({ id, name, reason, request: { build } }) => {
    if (built.has(id)) return [];
    const known = build.type === 'plain' ? plainTarget(name, build.manifests) : unchanged(build, byName.get(name));
    if (known) built.set(id, known);
    return known || build.type === 'plain' ? [] : [{ id, job: { ...build, name, reason } }];
  });
  const fresh = await render(jobs.map(({ job }) => job));
  for (const [index, rendered] of fresh.entries()) built.set(jobs[index]?.id ?? '', rendered);
  return wanted.flatMap(({ id, reason, request }) => {
    const { directory, namespace, recreates } = request;
    const rendered = built.get(id);
    const how = { reason, ...(namespace && { namespace }), ...(recreates && { recreates }) };
    if (!rendered) return [];
    const renderings = withInlineValues(rendered.renderings, request);
    return [
      {
        directory,
        by: request.by.map(({ resource }) => resource),
        rendered: { ...rendered, renderings, target: { ...rendered.target, ...how } },
      },
    ];
  });
}

function withInlineValues(renderings: Renderings, { build, inline }: Request): Renderings {
  if (!inline?.length) return renderings;
  const given = build.type === 'helm' ? { set: build.set, inline } : { inline };
  return new Map([...renderings].map(([piece, rendering]) => [piece, { ...rendering, ...given }]));
}

/** A kustomization that is deployed as it stands needs no second build. */
function unchanged(build: Request['build'], rendered: RenderedTarget | undefined): RenderedTarget | undefined {
  if (build.type !== 'kustomize' || rendered?.target.type !== 'kustomize' || hasFailed(rendered)) return undefined;
  return (build.manifests ?? build.fields ?? build.namespace ?? build.variables) ? undefined : rendered;
}

function plainTarget(name: string, manifests: readonly ManifestFile[]): RenderedTarget {
  return {
    target: targetOf(name, '', manifests),
    sources: new Map(manifests.flatMap(({ file, text }) => (text === undefined ? [] : [[file, text]]))),
    renderings: new Map(),
    findings: manifests.flatMap(({ findings }) => findings),
    unchecked: manifests.flatMap(({ findings }) => findings.flatMap(templateAsUnchecked)),
  };
}

export function hasFailed({ target, unchecked }: RenderedTarget): boolean {
  return target.resources.length === 0 && unchecked.length > 0;
}
