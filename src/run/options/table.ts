import { NEWEST_MINOR, OLDEST_MINOR, VERIFIED_MINOR } from '../../kube/versions.ts';
import { ORDERS } from '../../model/apply-plan.ts';
import { SECRET_CHOICES } from '../../model/bundle.ts';
import type { Json } from '../../model/json.ts';
import { POD_SECURITY_CHOICES } from '../../model/neighbours.ts';
import { TRUSTS } from '../../model/outcome.ts';
import { listOf } from '../../model/wording.ts';
import { clusterList } from './config-clusters.ts';
import { CONFIG_FILES } from './config-file.ts';
import { serversByCluster } from './config-servers.ts';
import { deployerName, targetList } from './config-targets.ts';
import { artifactRoots, catalogueLevel, overrideList, ruleLevels, variableValues } from './config-types.ts';
import { credentialLines, mirrorMap } from './download-types.ts';
import { gateStates } from './feature-gates.ts';
import {
  names,
  oneOf,
  pathList,
  pathPatterns,
  pathsOrUrls,
  release,
  schemaTemplates,
  searchPaths,
  shardOfTotal,
  text,
  toggle,
  type ValueType,
  wholeNumber,
} from './value-types.ts';

export type Surface = 'cli' | 'action' | 'config';

export interface Option<Name extends string = string> {
  /** The flag, the input and the config key. */
  readonly name: Name;
  readonly surfaces: readonly Surface[];
  readonly type: ValueType<unknown>;
  /** The default is written as a user would write it. */
  readonly default?: Json;
  /** What happens without it, where no value can say that. */
  readonly otherwise?: string;
  /** The expression that the runner evaluates for an input that the workflow leaves out. */
  readonly expression?: string;
  /** What `--help` calls its value, where that is not one of a few choices. */
  readonly placeholder?: string;
  /** This is in whole sentences. */
  readonly description: string;
}

const EVERYWHERE = ['cli', 'action', 'config'] as const;
/** A pull request can change the config file, so it must not be able to set these options. */
const NOT_IN_CONFIG = ['cli', 'action'] as const;

/**
 * Every option, by its field in `Options`. Flags, `--help`, the Action's inputs, config keys, the JSON Schema and the
 * manual's tables all come from here: add an entry, then `npm run generate`.
 */
export const OPTIONS = {
  paths: {
    name: 'paths',
    surfaces: EVERYWHERE,
    type: searchPaths,
    default: ['.'],
    placeholder: 'PATH',
    description: 'Files, directories or globs to check.',
  },
  exclude: {
    name: 'exclude',
    surfaces: EVERYWHERE,
    type: pathPatterns(0),
    default: [],
    placeholder: 'GLOB',
    description: 'Files, directories or globs to leave out.',
  },
  config: {
    name: 'config',
    surfaces: ['cli', 'action'],
    type: text,
    otherwise: `\`${CONFIG_FILES[0]}\`, if it exists`,
    placeholder: 'FILE',
    description: 'The config file.',
  },
  allowEmpty: {
    name: 'allow-empty',
    surfaces: EVERYWHERE,
    type: toggle,
    default: false,
    description: 'Pass when no manifest is found.',
  },
  minor: {
    name: 'kubernetes-version',
    surfaces: EVERYWHERE,
    type: release,
    default: `1.${VERIFIED_MINOR}`,
    otherwise: `1.${VERIFIED_MINOR} to 1.${NEWEST_MINOR}, and what only some of them refuse is a warning`,
    placeholder: 'VERSION',
    description: `The release to judge by, from 1.${OLDEST_MINOR} on. Those after 1.${VERIFIED_MINOR} are only partly verified against a server. A leading \`v\` and a patch number are allowed.`,
  },
  featureGates: {
    name: 'feature-gates',
    surfaces: EVERYWHERE,
    type: gateStates,
    default: [],
    otherwise: "the release's own",
    placeholder: 'NAME=BOOL',
    description: "The feature gates that the API server's flags set, such as `HPAScaleToZero=true`.",
  },
  deployer: {
    name: 'deployer',
    surfaces: EVERYWHERE,
    type: deployerName,
    otherwise: '`kubectl`, or `helm` for a chart, as a guess',
    placeholder: 'NAME',
    description: 'What applies the targets that no Flux or Argo CD object is known to deploy.',
  },
  crds: {
    name: 'crds',
    surfaces: EVERYWHERE,
    type: pathsOrUrls,
    default: [],
    otherwise: 'those in the repository',
    placeholder: 'PATH',
    description: 'Files, directories, globs or URLs with CustomResourceDefinitions to use as schemas.',
  },
  policies: {
    name: 'policies',
    surfaces: EVERYWHERE,
    type: pathList(0),
    default: [],
    otherwise: 'those that a target holds',
    placeholder: 'PATH',
    description:
      'Files, directories or globs with ValidatingAdmissionPolicies or Kyverno ValidatingPolicies for every target, and their bindings, params and exceptions. A policy with no binding denies.',
  },
  openapi: {
    name: 'openapi',
    surfaces: EVERYWHERE,
    type: pathsOrUrls,
    default: [],
    placeholder: 'PATH',
    description: "Files or URLs of a cluster's own OpenAPI document, v2 or v3, for kinds that have no CRD.",
  },
  schemaLocations: {
    name: 'schema-location',
    surfaces: EVERYWHERE,
    type: schemaTemplates,
    default: [],
    placeholder: 'TEMPLATE',
    description: "Paths or URLs of JSON Schemas for kinds that have no CRD, as kubeconform's templates.",
  },
  catalogues: {
    name: 'catalogues',
    surfaces: EVERYWHERE,
    type: catalogueLevel,
    default: 'warning',
    placeholder: 'LEVEL',
    description:
      'What an unknown field, value or version is where the schema comes from a public catalogue, which `off` never asks.',
  },
  podSecurity: {
    name: 'pod-security',
    surfaces: EVERYWHERE,
    type: oneOf(POD_SECURITY_CHOICES),
    otherwise: "what each Namespace's labels ask for",
    placeholder: 'LEVEL',
    description: 'The level of the Pod Security Standards that every Pod must meet.',
  },
  remoteBases: {
    name: 'remote-bases',
    surfaces: NOT_IN_CONFIG,
    type: toggle,
    default: true,
    description: 'Download the remote bases and files that a kustomization names.',
  },
  offline: {
    name: 'offline',
    surfaces: NOT_IN_CONFIG,
    type: toggle,
    default: false,
    description: 'Download nothing, whatever the files name, and use what the cache holds.',
  },
  mirrors: {
    name: 'mirrors',
    surfaces: EVERYWHERE,
    type: mirrorMap,
    default: {},
    placeholder: 'FROM=TO',
    description: 'Addresses to download from in place of others. Each pair replaces the start of an address.',
  },
  credentials: {
    name: 'credentials',
    surfaces: ['action'],
    type: credentialLines,
    description: 'Logins for private charts, registries and git repositories, as `HOST[:PORT][/PATH] USER:PASSWORD`.',
  },
  base: {
    name: 'base',
    surfaces: EVERYWHERE,
    type: text,
    otherwise: "in the Action, the event's base",
    placeholder: 'REF',
    description: 'The git revision that the change is compared with.',
  },
  scope: {
    name: 'scope',
    surfaces: EVERYWHERE,
    type: oneOf(['changed', 'all']),
    default: 'changed',
    placeholder: 'SCOPE',
    description: 'Which findings block when there is a base.',
  },
  trust: {
    name: 'trust',
    surfaces: NOT_IN_CONFIG,
    type: oneOf(TRUSTS),
    default: 'head',
    otherwise: '`head`; in the Action, `facts` unless the event is a push',
    placeholder: 'TREE',
    description: "How much of a change's own config file and ignore comments counts before it is merged.",
  },
  shard: {
    name: 'shard',
    surfaces: NOT_IN_CONFIG,
    type: shardOfTotal,
    otherwise: 'every target',
    placeholder: 'I/N',
    description: 'Check only this part of the targets, such as `2/4`.',
  },
  failOn: {
    name: 'fail-on',
    surfaces: EVERYWHERE,
    type: oneOf(['error', 'warning', 'never']),
    default: 'error',
    placeholder: 'LEVEL',
    description: 'The lowest severity that fails the check.',
  },
  order: {
    name: 'order',
    surfaces: EVERYWHERE,
    type: oneOf(ORDERS),
    default: 'safe',
    placeholder: 'ORDER',
    description: 'The order of the objects in a bundle.',
  },
  bundleSecrets: {
    name: 'bundle-secrets',
    surfaces: EVERYWHERE,
    type: oneOf(SECRET_CHOICES),
    default: 'include',
    placeholder: 'CHOICE',
    description:
      'What a bundle does with Secrets, which are checked either way. `committed` leaves out those whose values the commit does not hold. An uploaded bundle is at least that strict, unless the input says `include`.',
  },
  kindOrder: {
    name: 'kind-order',
    surfaces: ['config'],
    type: names,
    otherwise: 'the built-in order',
    description: 'The order of kinds that the `safe` order falls back on. `*` stands for all other kinds.',
  },
  format: {
    name: 'format',
    surfaces: ['cli'],
    type: oneOf(['text', 'json', 'sarif', 'junit', 'github', 'markdown']),
    default: 'text',
    placeholder: 'FORMAT',
    description: 'The format of the report.',
  },
  verbose: {
    name: 'verbose',
    surfaces: NOT_IN_CONFIG,
    type: toggle,
    default: false,
    description: 'List every notice, older finding and thing that was not checked, where the report would sum them up.',
  },
  fix: {
    name: 'fix',
    surfaces: ['cli'],
    type: toggle,
    default: false,
    description: 'Edit the files where a finding has exactly one safe fix, then report what remains.',
  },
  out: {
    name: 'out',
    surfaces: ['cli'],
    type: text,
    otherwise: "print a single target's `bundle.yaml`",
    placeholder: 'DIR',
    description: 'The directory to write the bundles to.',
  },
  targets: {
    name: 'targets',
    surfaces: ['config'],
    type: targetList,
    default: [],
    otherwise: 'discovered from the files',
    description: 'The sets of objects that are deployed together.',
  },
  rules: {
    name: 'rules',
    surfaces: ['config'],
    type: ruleLevels,
    default: {},
    description: 'A severity, or `off`, by rule id or `family/*`.',
  },
  overrides: {
    name: 'overrides',
    surfaces: ['config'],
    type: overrideList,
    default: [],
    description: 'Severities that hold only for some paths or kinds.',
  },
  variables: {
    name: 'variables',
    surfaces: ['config'],
    type: variableValues,
    default: {},
    description: 'Values for the placeholders of Flux, envsubst and mlp, by name.',
  },
  clusterServers: {
    name: 'clusters',
    surfaces: ['config'],
    type: serversByCluster,
    default: {},
    description: 'By the name of a cluster: its own `kubernetes-version` and `feature-gates`.',
  },
  argoClusters: {
    name: 'argo-cd-clusters',
    surfaces: ['config'],
    type: clusterList,
    default: [],
    otherwise: 'the cluster Secrets in the files',
    description: 'The clusters that Argo CD has, for the clusters generator of an ApplicationSet.',
  },
  ownArtifacts: {
    name: 'own-artifacts',
    surfaces: ['config'],
    type: artifactRoots,
    default: {},
    otherwise: 'told from their names and paths',
    description:
      'The OCI artifacts that are built from this repository: the directory of each, by its address. An OCIRepository that no file holds goes by its name.',
  },
  configVersion: {
    name: 'version',
    surfaces: ['config'],
    type: wholeNumber(1, 1),
    default: 1,
    description: "The version of the config file's format.",
  },
  workingDirectory: {
    name: 'working-directory',
    surfaces: ['action'],
    type: text,
    otherwise: 'the workspace',
    description: 'The directory that paths and the config file are relative to.',
  },
  token: {
    name: 'token',
    surfaces: ['action'],
    type: text,
    expression: 'github.token',
    otherwise: "the workflow's token",
    description: 'The token with which the base is fetched and the pull request is written to.',
  },
  comment: {
    name: 'comment',
    surfaces: ['action'],
    type: toggle,
    default: false,
    description: 'Keep the report in one comment on the pull request. Needs `pull-requests: write`.',
  },
  suggestions: {
    name: 'suggestions',
    surfaces: ['action'],
    type: toggle,
    default: false,
    description: 'Post each safe fix as a review suggestion. Needs `pull-requests: write`.',
  },
  sarifPath: {
    name: 'sarif-path',
    surfaces: ['action'],
    type: text,
    description: 'A file to write the findings to as SARIF, for a later step to upload.',
  },
  uploadBundle: {
    name: 'upload-bundle',
    surfaces: ['action'],
    type: toggle,
    default: true,
    description:
      'Upload the bundle as an artifact. With `false`, a change renders only the targets that it affects, and may leave no bundle on disk.',
  },
  artifactName: {
    name: 'artifact-name',
    surfaces: ['action'],
    type: text,
    otherwise: 'a name that is unique in the run',
    description: 'The name of the uploaded artifact.',
  },
  retentionDays: {
    name: 'retention-days',
    surfaces: ['action'],
    type: wholeNumber(1, 400),
    otherwise: "the repository's setting",
    description: 'How many days GitHub keeps the artifact.',
  },
} as const satisfies Readonly<Record<string, Option>>;

export type OptionName = (typeof OPTIONS)[keyof typeof OPTIONS]['name'];

export function optionsOn(surface: Surface): readonly Option<OptionName>[] {
  const options: readonly Option<OptionName>[] = Object.values(OPTIONS);
  return options.filter(({ surfaces }) => surfaces.includes(surface));
}

const HOW_TO_LIST: Readonly<Record<Surface, string>> = {
  cli: ' May be repeated.',
  action: ' One on each line.',
  config: '',
};

/** An option's description, with the values that it takes and how to give several. */
export function describeOption({ description, type }: Option, surface: Surface): string {
  if (type.arity === 'many') return description + HOW_TO_LIST[surface];
  const choices = type.choices?.map((choice) => `\`${choice}\``);
  return choices ? description.replace(/\.$/, `: ${listOf(choices, 'or')}.`) : description;
}

/** An option's default in words, with values in backticks, or nothing where it is empty. */
export function describeDefault(option: Option): string | undefined {
  if (option.otherwise) return option.otherwise;
  const values = [option.default].flat().filter((value) => value !== undefined && typeof value !== 'object');
  return values.map((value) => `\`${value}\``).join(', ') || undefined;
}
