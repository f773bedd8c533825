import type { Finding } from '../model/finding.ts';
import type { Project } from '../model/project.ts';
import { nearest } from '../model/spelling.ts';
import { quote } from '../model/wording.ts';
import { unknownCluster } from '../rules/gate/config.ts';
import type { Host } from '../trees/host.ts';
import type { FileTree } from '../trees/tree.ts';
import { positionsIn } from '../yaml/positions.ts';
import { readDocuments } from '../yaml/read.ts';
import { readConfigFile } from './options/config-file.ts';
import { isNarrowedBy, type Options } from './options/options.ts';
import { OPTIONS } from './options/table.ts';

/** Adds a finding for each name under `clusters` that is no cluster's. A part lists even the clusters that it leaves out. */
export function withUnknownClusters(project: Project, options: Options, tree: FileTree, host: Host): Project {
  const known = project.clusters.map(({ name }) => name);
  const unknown = options.clusterServers.filter(({ name }) => !known.includes(name));
  if (unknown.length === 0 || isNarrowedBy(options, 'paths', 'exclude')) return project;
  const { file, text, config } = readConfigFile(options.config, host, tree) ?? {};
  const listed = config?.at(OPTIONS.clusterServers.name);
  if (file === undefined || text === undefined || !listed?.isSet) return project;
  const [document] = readDocuments(file, text);
  // The options that count may be the base's, with names that this file no longer has.
  const written = new Set(listed.keys());
  const mayBeHidden = project.gaps.some(({ resources }) => resources?.length);
  const findings = unknown.flatMap(({ name }): Finding | [] => {
    if (!document || !written.has(name)) return [];
    const meant = nearest(name, known);
    return {
      rule: unknownCluster.id,
      reason: 'notFound',
      ...(mayBeHidden && meant === undefined && { severity: 'notice' }),
      message: `no cluster is named ${quote(name)}, so its release and feature gates do not count`,
      help: meant === undefined ? helpAmong(known) : `Did you mean ${quote(meant)}?`,
      at: { file, span: positionsIn(text, document.span)([...listed.path, name]).key },
    };
  });
  const sources = new Map(project.sources).set(file, text);
  return { ...project, sources, findings: [...project.findings, ...findings] };
}

function helpAmong([example]: readonly string[]): string {
  return example === undefined
    ? 'Give a target that name as its "cluster", or remove the entry.'
    : `Use a name that "manifest-gate targets" shows, such as ${quote(example)}, or remove the entry.`;
}
