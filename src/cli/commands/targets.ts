import { describeTarget, printJson } from '../../format/json.ts';
import { joinParagraphs, type Paint, painter } from '../../format/terminal.ts';
import { formatList, formatUnchecked } from '../../format/text.ts';
import { nameOfMethod } from '../../kube/deploy-methods.ts';
import { describeDeployingObject } from '../../kube/deployers.ts';
import { groupBy } from '../../model/collections.ts';
import type { Deployer } from '../../model/deployer.ts';
import { EXIT, type ExitCode } from '../../model/outcome.ts';
import { type Cluster, isReported, type Project, reportedClusters } from '../../model/project.ts';
import { describeResource } from '../../model/resource.ts';
import type { Target } from '../../model/target.ts';
import { count, listOf } from '../../model/wording.ts';
import { resolveOptions } from '../../run/options/options.ts';
import { loadProject } from '../../run/run.ts';
import type { Command } from '../command.ts';
import { listingFormat } from '../report.ts';
import { check } from './check.ts';

export const targets: Command = {
  name: 'targets',
  operands: '[PATH...]',
  summary: 'Show the targets, who deploys them, and what was skipped.',
  flags: check.flags.filter((name) => name !== 'fix'),
  examples: [['targets k8s', 'The targets under one directory.']],
  async run({ given }, { host, stdout }): Promise<ExitCode> {
    const options = await resolveOptions(given, host);
    const format = listingFormat(options, 'targets');
    // An empty result is no error here, since users run this command to learn why nothing was found.
    const project = await loadProject({ ...options, allowEmpty: true }, host);
    await stdout.write(format === 'json' ? asJson(project) : asText(project, painter(stdout.colour)));
    return EXIT.passed;
  },
};

function asJson(project: Project): string {
  const { unchecked, skipped } = project;
  const clusters = reportedClusters(project);
  const targets = ownTargets(project).map((target) => ({
    ...describeTarget(target),
    deployers: target.deployers.map(({ methods, isGuessed = false, by }) => ({
      methods,
      guessed: isGuessed,
      object: by && describeResource(by.id),
    })),
    deployed: target.isUndeployed ? false : undefined,
    deployedBy: target.deployments?.map(({ cluster, by, file, parent }) => ({
      cluster,
      object: describeResource(by.id),
      file,
      target: parent,
    })),
  }));
  return printJson({ version: 1, targets, clusters, unchecked, skipped });
}

function asText(project: Project, paint: Paint): string {
  const { unchecked, part } = project;
  const skipped = project.skipped.map(({ file, reason }) => `${file}: ${reason}`);
  const targets = ownTargets(project);
  return joinParagraphs([
    ...project.clusters.map((cluster) => formatCluster(cluster, project.targets, paint)),
    ...targets.map((target) => formatTarget(target, paint)),
    targets.length === 0 ? [part.shard?.all.size ? 'This shard has no target.' : 'No manifests were found.'] : [],
    formatUnchecked(unchecked, paint),
    formatList('Skipped:', skipped, paint),
  ]);
}

function ownTargets({ targets, part }: Project): Target[] {
  return targets.filter(({ name }) => isReported(part, [name]));
}

/** Draws each target below the one that holds its deploying object, and gives the order where the tree does not. */
function formatCluster(cluster: Cluster, all: readonly Target[], paint: Paint): string[] {
  const names = new Set(cluster.targets);
  const byName = new Map(all.map((target) => [target.name, target]));
  const nodes = cluster.targets
    .flatMap((name) => byName.get(name) ?? [])
    .flatMap(({ name, deployments = [] }) => {
      const own = deployments.filter((deployment) => deployment.cluster === cluster.name);
      if (own.length === 0) return { name, label: name, parent: undefined };
      return own.map(({ by, parent }) => ({
        name,
        label: `${name}, by ${describeDeployingObject(by)}`,
        parent: parent !== name && names.has(parent ?? '') ? parent : undefined,
      }));
    });
  if (nodes.length === 0) return [];
  const children = groupBy(nodes, ({ parent }) => parent);
  const shown = new Set<string>();
  const branch = (level: typeof nodes, indent: string): string[] =>
    level.flatMap(({ name, label }, index) => {
      const isLast = index === level.length - 1;
      const below = shown.has(name) ? [] : (children.get(name) ?? []);
      shown.add(name);
      return [
        paint('plain', `${indent}${isLast ? '└─' : '├─'} ${label}`),
        ...branch(below, indent + (isLast ? '   ' : '│  ')),
      ];
    });
  const lines = branch(children.get(undefined) ?? [], '');
  // Targets that deploy one another have no top.
  for (const node of nodes) if (!shown.has(node.name)) lines.push(...branch([node], ''));
  const isTreeOrder = shown.size < names.size || [...shown].every((name, index) => name === cluster.targets[index]);
  const order = isTreeOrder ? [] : [paint('plain', `Order: ${cluster.targets.join(', ')}`)];
  return [paint('strong', `Cluster ${cluster.name}`), ...lines, ...order];
}

function describeDeployer({ methods, isGuessed, isHelmRelease }: Deployer): string {
  const names = listOf(methods.map(nameOfMethod), 'or');
  return `${isHelmRelease ? `Flux with ${names}` : names}${isGuessed ? ' (a guess)' : ''}`;
}

function formatTarget(target: Target, paint: Paint): string[] {
  const { name, type, reason, files, resources, deployers, isUndeployed } = target;
  const size = `${count(resources.length, 'object')} in ${count(files.length, 'file')}`;
  return [
    `${paint('strong', `Target ${name}`)} (${type}, ${size}${isUndeployed ? ', not deployed' : ''}): ${paint('plain', reason)}`,
    paint('plain', `Deployer: ${[...new Set(deployers.map(describeDeployer))].join('; ')}`),
    ...files.map((file) => paint('plain', `  ${file}`)),
  ];
}
