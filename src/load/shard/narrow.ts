import { type Finding, fileOf } from '../../model/finding.ts';
import type { Project } from '../../model/project.ts';
import { targetNamesByFile } from '../../model/resource.ts';
import { claimsOf, type Shard } from '../../model/shard.ts';
import type { RenderedTarget } from '../render/target.ts';
import { deal } from './deal.ts';
import type { ShardRendering } from './render.ts';

/** Keeps a shard's targets, and the CRDs of the others. All text stays, since a finding may be traced to any of it. */
export function narrowTo(
  shard: Shard,
  project: Project,
  _rendered: readonly RenderedTarget[],
  { deal: early, takesAll, left }: ShardRendering,
): Project {
  const { dealt, own } = early ?? deal(project.targets, takesAll ? { index: 1, total: 1 } : shard);
  const targets = project.targets.filter(({ name }) => own.has(name));
  const others = project.targets.filter(({ name }) => !own.has(name));
  const unrendered = new Set(left?.files);
  const share = {
    ...shard,
    dealt,
    homes: targetNamesByFile(project.targets.filter(({ type }) => type === 'plain')),
    foreignFiles: new Set([...others.flatMap(({ files }) => files), ...unrendered]),
  };
  const claims = claimsOf(share, targets);
  const users = targetNamesByFile(project.targets);
  const targetsOf = ({ target, at }: Finding): readonly string[] => {
    const file = fileOf(at);
    const name = target ?? project.renderings.get(file)?.target;
    return name === undefined ? (users.get(file) ?? []) : [name];
  };
  const gaps = project.gaps.filter(({ target, causes }) =>
    claims(target === undefined ? causes.flatMap(targetsOf) : [target]),
  );
  const subjects = new Set(gaps.map(({ subject }) => subject));
  const kept = new Set(targets.flatMap(({ resources }) => resources));
  const lent = [...new Set(others.flatMap(({ resources }) => resources)), ...(left?.resources ?? [])].filter(
    (resource) => resource.id.kind === 'CustomResourceDefinition' && !kept.has(resource),
  );
  return {
    ...project,
    share,
    targets,
    definitions: { named: [], found: lent },
    findings: project.findings.filter((finding) => claims(targetsOf(finding))),
    unchecked: project.unchecked.filter(({ subject }) => subjects.has(subject)),
    gaps,
    skipped: project.skipped.filter(({ file }) => !unrendered.has(file)),
  };
}
