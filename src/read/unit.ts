import { posix } from 'node:path';
import type { VersionSuffix } from '../model/chart-release.ts';
import type { DeployerName } from '../model/deployer.ts';
import type { Finding } from '../model/finding.ts';
import { isJsonObject, type Json, type JsonObject } from '../model/json.ts';
import type { RemoteInput } from '../model/remote.ts';
import type { InlineValues, PostRenderer } from '../model/rendering.ts';
import { compareText } from '../model/wording.ts';
import type { ManifestFile } from './classify.ts';
import type { PostBuild } from './substitute.ts';

interface UnitBase {
  /** The name of its target, unless several units have it. */
  readonly name: string;
  /** Why it is a target, as a phrase for the user. */
  readonly reason: string;
  readonly directory: string;
  /** The files by which a run's paths select it, and which it takes from any other unit. */
  readonly files: readonly string[];
  /** Where its deployer puts the objects that name no namespace. */
  readonly defaultNamespace?: string;
  /** What the config file says of a listed target. */
  readonly deployer?: DeployerName;
  /** Only a listed target has the list, even if it is empty. */
  readonly clusters?: readonly string[];
  /** For a deployed unit: the files and pieces that its settings come from. */
  readonly settingsFrom?: readonly string[];
  /** Its place among the `sources` of an Application. */
  readonly sourceIndex?: number;
  /** The downloads that its deploying object names. */
  readonly remotes?: readonly RemoteInput[];
  /** What Flux does with `${NAME}` in its objects. */
  readonly postBuild?: PostBuild;
  readonly strays?: readonly StrayFile[];
}

/** A file that Flux takes for a manifest, and that is none. It is not among `files`, so a chart stays a target too. */
export interface StrayFile {
  readonly file: string;
  readonly text: string;
  readonly finding: Finding;
}

export interface PlainUnit extends UnitBase {
  readonly type: 'plain';
  readonly manifests: readonly ManifestFile[];
}

interface RenderedBase extends UnitBase {
  /** Its `Chart.yaml` or `kustomization.yaml`. */
  readonly file: string;
  /** Helm's release namespace, or one that Kustomize sets on every object. */
  readonly namespace?: string;
  /** Where its `set` values, or its `fields` and `namespace`, are written. */
  readonly inline?: readonly InlineValues[];
}

export interface HelmUnit extends RenderedBase {
  readonly type: 'helm';
  /** Files, of which a later one wins. */
  readonly values: readonly string[];
  /** Values that win over the files. */
  readonly set?: JsonObject;
  readonly release?: string;
  readonly apiVersions?: readonly string[];
  /** What the chart is told in place of the release that the gate checks for. */
  readonly kubeVersion?: string;
  /** The chart's `ci/*-values.yaml` files. */
  readonly testValues?: readonly string[];
  /** The values files of each environment that the names beside the chart tell of. */
  readonly environments?: readonly (readonly string[])[];
  /** Its deployer does not hold the values to `values.schema.json`. */
  readonly skipsSchema?: boolean;
  /** Its deployer skips the schema for installs or for upgrades, but not for both. */
  readonly maySkipSchema?: boolean;
  /** Its first values files take the place of the chart's `values.yaml`. */
  readonly skipsDefaults?: boolean;
  readonly versionSuffix?: VersionSuffix;
  /** A HelmRelease deploys it, which upgrades where Argo CD only renders. */
  readonly isHelmRelease?: boolean;
  /** It is rendered as the second revision of its release. */
  readonly isUpgrade?: boolean;
  /** Its deployer leaves out what is in `crds/`. */
  readonly skipsCrds?: boolean;
  /** Its deployer never runs the chart's tests. */
  readonly skipsTests?: boolean;
  /** A kustomization lists it under `helmCharts`. */
  readonly isInflated?: boolean;
  /** The chart is likely to be installed with other values than these, so it is no error if they do not render. */
  readonly hasGuessedValues?: boolean;
  /** Where more values come from that only the cluster has, as a phrase such as `the Secret "db"`. */
  readonly unknownValues?: string;
  /** Some of its `set` values are placeholders for what only the cluster has. */
  readonly hasStandIns?: boolean;
  /** What Flux does to the output, in order. */
  readonly postRenderers?: readonly PostRenderer[];
  /** Whether the post-renderers get the hooks too. Undefined where that depends on the release of Flux. */
  readonly hookStrategy?: 'nohooks' | 'combined' | 'separate';
  /** The directories of its `file://` dependencies, and of theirs. */
  readonly siblings?: readonly string[];
}

export interface KustomizeUnit extends RenderedBase {
  readonly type: 'kustomize';
  /** A component is built only as part of another kustomization. */
  readonly isComponent?: boolean;
  /**
   * For a directory that has no kustomization file: the manifests, and directories with a kustomization, that one is
   * generated from. `file` is then the file that asks for the build.
   */
  readonly resources?: readonly string[];
  /** Fields that replace the kustomization's own. */
  readonly fields?: JsonObject;
  /** Flux builds it, so it may use files outside its own directory. */
  readonly isForFlux?: boolean;
  /** A plugin runs Kustomize by itself, which tells its charts none of the cluster's APIs. */
  readonly isForPlugin?: boolean;
  /** Those of its files that Flux's source leaves out. */
  readonly ignored?: readonly string[];
}

/** A unit that Helm or Kustomize must render. */
export type ProgramUnit = HelmUnit | KustomizeUnit;

/** One thing to render: files, and the settings to render them with. It becomes a target. */
export type Unit = PlainUnit | ProgramUnit;

export function plainUnit(name: string, reason: string, manifests: readonly ManifestFile[]): PlainUnit {
  return { type: 'plain', name, reason, directory: name, files: manifests.map(({ file }) => file), manifests };
}

export function chartUnit(directory: string): HelmUnit {
  const file = posix.join(directory, 'Chart.yaml');
  const reason = 'a chart with its default values';
  return { type: 'helm', name: directory, reason, directory, file, files: [file], values: [] };
}

export function kustomizeUnit(directory: string, file: string, files: readonly string[]): KustomizeUnit {
  const reason = 'a kustomization that no other includes';
  return { type: 'kustomize', name: directory, reason, directory, file, files };
}

/** What a message calls it: `chart` or `kustomization`. */
export function nounFor({ type }: ProgramUnit): string {
  return type === 'helm' ? 'chart' : 'kustomization';
}

/** The same for two units that give the same objects, whoever asks for them. */
export function settingsOf(unit: Unit): string {
  const { type, directory, files, defaultNamespace } = unit;
  const how =
    unit.type === 'helm'
      ? [
          unit.namespace,
          unit.values,
          unit.set ?? {},
          unit.release,
          unit.apiVersions ?? [],
          unit.unknownValues,
          [unit.skipsSchema, unit.skipsCrds, unit.skipsTests, unit.maySkipSchema, unit.skipsDefaults].map(Boolean),
          unit.versionSuffix,
          unit.postRenderers && [unit.hookStrategy, ...unit.postRenderers.map(({ fields }) => fields)],
          unit.kubeVersion,
        ]
      : unit.type === 'kustomize' && [unit.namespace, unit.ignored, unit.resources, unit.fields, unit.isForPlugin];
  return JSON.stringify(
    [type, directory, type === 'plain' && files, defaultNamespace, unit.postBuild, unit.strays, how],
    (_, value: Json) => {
      if (typeof value === 'bigint') return { integer: String(value) };
      if (!isJsonObject(value)) return value;
      return Object.fromEntries(Object.entries(value).sort(([left], [right]) => compareText(left, right)));
    },
  );
}

/** The files that stand for a unit: all of a plain one's, and the main file of a chart or kustomization. */
export function mainFilesOf(unit: Unit): readonly string[] {
  return unit.type === 'plain' || (unit.type === 'kustomize' && unit.resources) ? unit.files : [unit.file];
}
