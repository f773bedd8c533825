import { mayDeploy, mentionsDeployer } from '../kube/deployers.ts';
import { remembered } from '../model/collections.ts';
import { type HelmUnit, type KustomizeUnit, settingsOf, type Unit } from '../read/unit.ts';
import { decodeText } from '../yaml/encoding.ts';
import { digestOf, digestOfFile } from './cache.ts';
import type { RenderContext } from './context.ts';
import { ChartFault, type ChartFile } from './helm/chart.ts';
import { gather } from './helm/dependencies.ts';
import { chartUnitOf } from './kustomize/charts.ts';
import { BuildInputs } from './kustomize/inputs.ts';

const GROUP_FIELD = /\bgroup["']?[ \t]*:[ \t]*["']?([^\s"',}]*)/g;
const NEVER_A_TEMPLATE = /^(?:charts\/[^/]+\/)*(?:crds\/|values\.schema\.json$)/i;
/** Any use but `.Has`, such as a `range`, may match a part of a name. */
const READS_ALL_APIS = /\.APIVersions\b(?!\.Has\b)/;

/** What a unit's files and settings tell before it is rendered. */
export interface Inputs {
  /** Undefined where an input is remote or cannot be read. */
  readonly digest: string | undefined;
  readonly files: readonly string[];
  /** It may give an object with which Flux or Argo CD deploys. */
  readonly mayDeploy: boolean;
  /** It may give a CustomResourceDefinition. */
  readonly mayDefine: boolean;
  /** The API groups of those definitions, among others. Undefined where the files do not write them out. */
  readonly definedGroups?: readonly string[];
  /** Only for a chart that reads `.Capabilities.APIVersions`: whether an API group may matter to it. */
  readonly asksForGroup?: (group: string) => boolean;
}

/** What one pass over some files finds. */
interface Scan {
  readonly digest: string;
  readonly files: readonly string[];
  /** The texts that name a kind or a group of Flux or Argo CD. */
  readonly deploying: readonly string[];
  /** The groups in the texts that name a CustomResourceDefinition. Undefined where there is no such text. */
  readonly groups: readonly string[] | undefined;
  /** The texts in which a chart can ask for an API. */
  readonly asking: readonly string[];
  readonly readsApis: boolean;
  readonly readsAllApis: boolean;
}

/** The releases of one chart share these. */
const scans = new WeakMap<readonly ChartFile[], Scan>();
const namedGroups = new WeakMap<Scan, Map<string, boolean>>();

type InputSettings = Pick<RenderContext, 'tree' | 'fetcher' | 'programs' | 'remoteBases'>;

/** The inputs are gathered as for a render, so that none is missed. */
export async function inputsOf(unit: Unit, settings: InputSettings): Promise<Inputs> {
  if (unit.type === 'helm') return chartInputs(unit, settings);
  if (unit.type === 'kustomize') return kustomizeInputs(unit, settings);
  const files = unit.manifests.map(({ file, text = '' }) => ({ path: '', origin: file, bytes: Buffer.from(text) }));
  return inputsFrom(unit, files);
}

/** A download counts by its content, which the base and the change share. */
async function kustomizeInputs(unit: KustomizeUnit, settings: InputSettings): Promise<Inputs> {
  const { tree } = settings;
  const build = await BuildInputs.gather(unit, settings);
  const read = build.files.map((file) => ({ path: '', origin: file, bytes: tree.peekBytes(file) ?? Buffer.alloc(0) }));
  const charts = await Promise.all(build.charts.map((chart) => chartInputs(chartUnitOf(chart, build, tree), settings)));
  const found = combined([inputsFrom(unit, read), ...charts]);
  // A link may turn from one of these files to another, so it counts where each reference leads.
  const digest = found.digest && digestOf([found.digest, ...build.inputs.map(({ file }) => file)]);
  return { ...found, digest: build.obstacles.length > 0 ? undefined : digest };
}

async function chartInputs(unit: HelmUnit, { tree, fetcher, programs }: InputSettings): Promise<Inputs> {
  const unknown = { digest: undefined, files: unit.files, mayDeploy: false, mayDefine: false };
  if (!programs.find('helm')) return unknown;
  try {
    const { files, values, context } = await gather(unit, { tree, fetcher, programs, takesAnyVersion: true });
    const parts = [remembered(scans, files, () => scan(files)), scan(values, settingsOf(unit))];
    const inputs = { ...inputsIn(parts), asksForGroup: groupTest(parts) };
    return context.findings.length === 0 ? inputs : { ...inputs, digest: undefined };
  } catch (error) {
    if (error instanceof ChartFault) return unknown;
    throw error;
  }
}

function inputsFrom(unit: Unit, files: readonly ChartFile[]): Inputs {
  return inputsIn([scan(files, settingsOf(unit))]);
}

function combined(parts: readonly Inputs[]): Inputs {
  const digests = parts.flatMap(({ digest }) => digest ?? []);
  const groups = parts.filter(({ mayDefine }) => mayDefine).map(({ definedGroups }) => definedGroups);
  const tests = parts.flatMap(({ asksForGroup }) => asksForGroup ?? []);
  return {
    digest: digests.length === parts.length ? digestOf(digests) : undefined,
    files: [...new Set(parts.flatMap(({ files }) => files))],
    mayDeploy: parts.some((part) => part.mayDeploy),
    mayDefine: groups.length > 0,
    definedGroups: groups.length > 0 && groups.every((some) => some !== undefined) ? groups.flat() : undefined,
    asksForGroup: tests.length > 0 ? (group) => tests.some((asks) => asks(group)) : undefined,
  };
}

function scan(files: readonly ChartFile[], settings: string = ''): Scan {
  const read = files.flatMap(({ path, bytes }) => (/\.md$/i.test(path) ? [] : { path, text: decodeText(bytes) }));
  const texts = [settings, ...read.map(({ text }) => text)];
  const defining = texts.filter((text) => text.includes('CustomResourceDefinition'));
  const groups = defining.flatMap((text) => Array.from(text.matchAll(GROUP_FIELD), ([, group = '']) => group));
  const asking = [settings, ...read.flatMap(({ path, text }) => (NEVER_A_TEMPLATE.test(path) ? [] : text))];
  const reading = asking.filter((text) => text.includes('APIVersions'));
  return {
    digest: digestOf([settings, ...files.flatMap(({ path, origin, bytes }) => [path, origin, digestOfFile(bytes)])]),
    files: files.map(({ origin }) => origin),
    deploying: texts.filter(mentionsDeployer),
    groups: defining.length > 0 ? groups : undefined,
    asking,
    readsApis: reading.length > 0,
    readsAllApis: reading.some((text) => READS_ALL_APIS.test(text)),
  };
}

function inputsIn(parts: readonly Scan[]): Inputs {
  const groups = new Set(parts.flatMap((part) => part.groups ?? []));
  const named = [...groups].filter((group) => group.includes('.'));
  const isWrittenOut = named.length > 0 && ![...groups].some((group) => /[{$*]/.test(group));
  return {
    digest: digestOf(parts.map(({ digest }) => digest)),
    files: [...new Set(parts.flatMap(({ files }) => files))],
    mayDeploy: mayDeploy(parts.flatMap(({ deploying }) => deploying)),
    mayDefine: parts.some((part) => part.groups),
    definedGroups: isWrittenOut ? named : undefined,
  };
}

function groupTest(parts: readonly Scan[]): Inputs['asksForGroup'] {
  if (!parts.some(({ readsApis }) => readsApis)) return undefined;
  return (group) => parts.some((part) => part.readsAllApis || namesGroup(part, group));
}

function namesGroup(part: Scan, group: string): boolean {
  const answers = remembered(namedGroups, part, () => new Map<string, boolean>());
  return remembered(answers, group, () => part.asking.some((text) => text.includes(group)));
}
