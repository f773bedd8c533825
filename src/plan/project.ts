import { lacksDefinition } from '../catalog/kinds.ts';
import { NOT_FETCHED } from '../fetch/source.ts';
import { isDefinition } from '../kube/definitions.ts';
import { isDeployingObject } from '../kube/deployers.ts';
import { append } from '../model/collections.ts';
import { type Finding, fileOf, isFieldSite } from '../model/finding.ts';
import { type Gap, isReported, type Part, type Project } from '../model/project.ts';
import type { Rendering } from '../model/rendering.ts';
import type { Resource, Sources } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { compareText } from '../model/wording.ts';
import { unlessUnfetched } from '../render/helm/errors.ts';
import { withoutApisInUse } from '../render/helm/missing-apis.ts';
import { withGivenFields } from '../render/helm/unread/unread.ts';
import { onGivenField } from '../render/helm/values.ts';
import { sideBySide } from '../render/render.ts';
import { AFFECTS_APPLICATIONS, AppProjects } from './argo-cd/app-projects.ts';
import { withBuildOptions } from './argo-cd/build-options.ts';
import { withoutOverridden } from './argo-cd/overridden.ts';
import { clustersOf } from './clusters.ts';
import { isUnusedDefaults } from './default-units.ts';
import { gapsInTarget } from './gaps.ts';
import { rootWithoutValues, unlessHandedDown } from './handed-down-values.ts';
import { orderEvidenceOf } from './order-evidence.ts';
import type { Plan } from './plan.ts';
import { notReproducible, SpecField } from './spec-field.ts';
import type { PlannedTarget } from './targets.ts';

/** Renders the targets of a part, and gathers all that is known of them. */
export async function projectOf(plan: Plan, part: Part, minor: number): Promise<Project> {
  const { renderer } = plan;
  const isJudged = ({ name }: PlannedTarget): boolean => !part.leftOut.has(name);
  const leftOut = plan.targets.filter((target) => !isJudged(target));
  await renderer.render(plan.targets.filter(isJudged).map(({ unit }) => unit));
  const outputsOf = (unfetched?: string): TargetOutput[] =>
    plan.targets.filter(isJudged).flatMap((planned) => outputOfTarget(planned, plan, unfetched));
  const isUnfetched = ({ causes }: Gap): boolean => causes.some(({ rule }) => rule === NOT_FETCHED);
  const outputs = withoutOverridden(
    outputsOf([...plan.gaps, ...outputsOf().flatMap(({ gaps }) => gaps)].find(isUnfetched)?.subject),
  );
  const targets = outputs.map(({ target }) => target).sort((left, right) => compareText(left.name, right.name));

  const inputs = await sideBySide(leftOut, ({ unit }) => renderer.inputsOf(unit));
  const crdHolders = lacksDefinition(targets, minor) ? leftOut.filter((_, index) => inputs[index]?.mayDefine) : [];
  const projectHolders = leftOut.filter((_, index) =>
    inputs[index]?.files.some((file) => AFFECTS_APPLICATIONS.test(plan.tree.peek(file) ?? '')),
  );
  await renderer.render([...new Set([...crdHolders, ...projectHolders])].map(({ unit }) => unit));
  // A finding may be traced to the text of any target that is at hand.
  const others = leftOut.flatMap((planned) => outputOfTarget(planned, plan));
  const own = new Set(targets.flatMap(({ resources }) => resources));
  const otherCrds = others
    .flatMap(({ target }) => target.resources)
    .filter((one) => isDefinition(one) && !own.has(one));

  const holders = new Map<Resource | undefined, string[]>();
  for (const { target } of [...outputs, ...others])
    for (const resource of target.resources.filter(isDeployingObject)) append(holders, resource, target.name);
  const holdersOf = (gap: Gap): string[] => holders.get(gap.resources?.[0]) ?? [];
  // A finding in a generator's file does not go to the shard of its set.
  const isInHolder = ({ resources, causes }: Gap): boolean =>
    resources?.some(({ origin }) => causes.every(({ at }) => fileOf(at) === origin.file)) ?? false;
  const planned = plan.gaps.filter((gap) => !isInHolder(gap) || holdersOf(gap).some((name) => !part.leftOut.has(name)));
  const unfollowed = new Set(plan.targets.flatMap(({ name, unit }) => (isUnusedDefaults(unit) ? name : [])));
  const missed = outputs.flatMap(({ target }) =>
    unfollowed.has(target.name) ? [] : unplannedDeployersIn(target, plan),
  );
  const gaps = [...outputs.flatMap((output) => output.gaps), ...planned, ...missed];
  const reported = [
    ...outputs.flatMap((output) => (isReported(part, [output.target.name]) ? output.gaps : [])),
    ...[...planned, ...missed].filter((gap) => isReported(part, holdersOf(gap))),
  ];
  const leftOutFiles = new Set(inputs.flatMap(({ files }) => files));
  const inCharts = new Set(targets.flatMap(({ type, files }) => (type === 'helm' ? files : [])));
  const unchecked = new Map(
    reported.map(({ subject, reason, objects }) => [`${subject}\n${reason}`, { subject, reason, objects }]),
  );
  const sources = new Map([...others, ...outputs].sort(plainFirst).flatMap((output) => [...output.sources]));
  const atHand = [...outputs, ...others].map(({ target }) => target);
  const notPermitted = new AppProjects(plan, atHand).check(targets, planned);
  for (const file of [...settingFilesOf(plan), ...notPermitted.map(({ at }) => fileOf(at))])
    if (!sources.has(file)) sources.set(file, plan.tree.peek(file) ?? '');
  return {
    targets,
    clusters: clustersOf(plan.targets, atHand),
    part,
    leftOutFiles,
    patchable: plan.patchable,
    enabledApis: enabledApisIn(plan),
    sources,
    renderings: new Map([...outputs, ...others].flatMap(({ renderings }) => renderings)),
    definitions: { named: [], found: [...new Set(otherCrds)] },
    schemas: new Map(),
    skipped: plan.skipped.filter(({ file }) => !inCharts.has(file) && !leftOutFiles.has(file)),
    unchecked: [...unchecked.values()],
    gaps,
    findings: [
      ...withoutApisInUse(
        [...new Set(outputs.flatMap(({ findings, target }) => withBuildOptions(findings, target, plan.tree)))].filter(
          (one) => !isAllowedByFlux(one, plan),
        ),
        plan.tree,
      ),
      ...[...planned, ...missed].flatMap(({ causes }) => causes),
      ...plan.findings,
      ...notPermitted,
    ],
  };
}

/** Flux lets a kustomization read outside its directory, though the object that deploys it was not followed. */
function isAllowedByFlux({ rule, target }: Finding, plan: Plan): boolean {
  const planned = rule === 'render/file-outside-kustomization' && plan.targets.find(({ name }) => name === target);
  return planned ? plan.isFluxPath(planned.unit.directory) : false;
}

/** The configuration of Talos, kubeadm or k3s may be in the repository, where it is skipped as no manifest. */
function enabledApisIn({ skipped, tree }: Plan): Map<string, string> {
  const settings = skipped.flatMap(({ file }) => {
    const text = /\.ya?ml$/.test(file) ? (tree.peek(file) ?? '') : '';
    const flags = text.includes('runtime-config') ? (text.match(/^[^#\n]*runtime-config\b[^#\n]*/gm) ?? []) : [];
    return Array.from(flags.join('\n').matchAll(/([\w.]+\/v\w+)=true/g), ([, api = '']) => [api, file] as const);
  });
  return new Map(settings);
}

/** The files in which a finding may be shown. That of a generator or of a source may be in no judged target. */
function settingFilesOf({ targets, gaps, tree }: Plan): string[] {
  const sites = [
    ...targets.flatMap(({ inline = [] }) => inline.map(({ at }) => at)),
    ...targets.flatMap(({ unit, remotes = unit.remotes ?? [] }) => remotes.map(({ askedBy }) => askedBy)),
    ...gaps.flatMap(({ causes }) => causes.map(({ at }) => at)),
  ];
  return [...new Set(sites.filter(isFieldSite).map(fileOf))].filter((file) => tree.typeOf(file) === 'file');
}

/** All that one target adds to a project. */
interface TargetOutput {
  readonly target: Target;
  readonly sources: Sources;
  readonly renderings: readonly (readonly [string, Rendering])[];
  readonly findings: readonly Finding[];
  readonly gaps: readonly Gap[];
}

function outputOfTarget(planned: PlannedTarget, plan: Plan, unfetched?: string): TargetOutput[] {
  const output = plan.renderer.outputOf(planned.unit);
  if (!output || (planned.mayFail && output.failure)) return [];
  const { files, otherInputs, resources, sources, release } = output;
  const { unit, name, reason, deployers, inline, deployments, isUndeployed, borrowsSource } = planned;
  const findings =
    unit.type === 'plain'
      ? output.findings
      : output.findings.map((one) => ({
          ...unlessHandedDown(unlessUnfetched(onGivenField(one, inline), unfetched), planned, plan),
          target: name,
        }));
  const chartSettings = output.chartSettings?.map((one) => withGivenFields(one, planned.setAt)) ?? [];
  const unread = chartSettings
    .flatMap((one) => one.unread ?? [])
    .flatMap(({ finding, isDeclared }) => (isDeclared ? [] : { ...finding, target: name }));
  const remotes = [...(planned.remotes ?? unit.remotes ?? []), ...(output.remotes ?? [])];
  const unknownValues =
    unit.type === 'helm' && (unit.unknownValues ? 'any' : (unit.hasStandIns || output.hasStandIns) && 'named');
  const lacksValuesOf = rootWithoutValues(planned, plan);
  const target: Target = {
    name,
    type: unit.type,
    reason,
    deployers,
    files,
    resources,
    ...(otherInputs && { otherInputs }),
    ...(remotes.length > 0 && { remotes }),
    ...(unit.defaultNamespace && { namespace: unit.defaultNamespace }),
    ...(release && {
      release: {
        ...release,
        variants: release.variants.map((variant) => ({
          ...variant,
          findings: variant.findings.map((one) => unlessUnfetched(onGivenField(one, inline), unfetched)),
        })),
      },
    }),
    ...(chartSettings.length > 0 && { chartSettings }),
    ...(unknownValues && { unknownValues }),
    ...(lacksValuesOf && { lacksValuesOf }),
    ...(unit.type === 'helm' && unit.hasGuessedValues && { environmentFile: unit.values.at(-1) }),
    ...(deployments?.length && { deployments }),
    ...(unit.clusters && { listedIn: unit.clusters }),
    ...(unit.clusters && unit.type === 'helm' && unit.release && { listedRelease: unit.release }),
    ...(borrowsSource && { borrowsSource }),
    ...(isUndeployed && { isUndeployed }),
    ...orderEvidenceOf(planned, output, plan),
  };
  const renderings = [...output.renderings].map(
    ([piece, rendering]) =>
      [
        piece,
        { ...rendering, target: name, ...(inline?.length && rendering.type === unit.type && { inline }) },
      ] as const,
  );
  const gaps = gapsInTarget(unit, name, { ...output, findings });
  return [{ target, sources, renderings, findings: [...findings, ...unread], gaps }];
}

/** A rendered target may have masked a file that is also a plain manifest, and the masked text must win. */
function plainFirst(left: TargetOutput, right: TargetOutput): number {
  return Number(right.target.type === 'plain') - Number(left.target.type === 'plain');
}

/** The deploying objects that no text gave away, so that the plan was made without them. */
function unplannedDeployersIn({ type, resources }: Target, plan: Plan): Gap[] {
  if (type === 'plain') return [];
  return resources
    .filter((resource) => isDeployingObject(resource) && !plan.followed.has(resource))
    .map(
      (resource) => notReproducible(new SpecField(resource, ['kind']), 'its kind is not written out in the files').gap,
    );
}
