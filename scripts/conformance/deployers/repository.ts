import { dirname } from 'node:path';
import { groupBy } from '../../../src/model/collections.ts';
import type { JsonObject } from '../../../src/model/json.ts';
import { type Specimen, specimensIn } from '../files.ts';
import { type Files, TENANT, yamlOf } from '../trials.ts';

const SEEDS = '__tests__/conformance-deployers';

export const DEPLOYERS = ['kubectl', 'kubectl-server-side', 'helm', 'flux'] as const;
export type TriedDeployer = (typeof DEPLOYERS)[number];

export const APP = 'app';
export const KUSTOMIZATION_FILE = 'clusters/app.yaml';
const DEFINITION_FILE = 'platform/cache.yaml';

/** What is deployed, before it is laid out for one deployer. */
export interface App {
  readonly objects: readonly JsonObject[];
  /** More files beside the objects. */
  readonly strays?: Files;
  /** A CRD that comes with the objects, and whether a chart has it in `crds/`. */
  readonly definition?: { readonly object: JsonObject; readonly isInCrds: boolean };
  /** More fields for the spec of the Flux Kustomization. */
  readonly flux?: JsonObject;
  /** A ConfigMap beside the Flux Kustomization. */
  readonly variables?: JsonObject;
}

const seeds = specimensIn(SEEDS);
export const APP_SEEDS: readonly Specimen[] = seeds.filter(({ file }) => file.startsWith('apps'));
export const DEFINITIONS: readonly JsonObject[] = seeds.flatMap((seed) =>
  APP_SEEDS.includes(seed) ? [] : [seed.object],
);

/** Each file of seeds is one app. */
export const APPS: readonly App[] = [...groupBy(APP_SEEDS, ({ file }) => file).values()].map((specimens) => ({
  objects: specimens.map(({ object }) => object),
}));

export function filesOf(app: App, deployer: TriedDeployer): Files {
  const directory = deployer === 'helm' ? `${APP}/templates` : APP;
  const files: Record<string, string> = { [DEFINITION_FILE]: yamlOf(DEFINITIONS[0] ?? null) };
  for (const [index, object] of app.objects.entries()) files[`${directory}/${index}.yaml`] = yamlOf(object);
  for (const [name, text] of Object.entries(app.strays ?? {})) files[`${directory}/${name}`] = text;
  if (app.definition)
    files[`${app.definition.isInCrds ? `${APP}/crds` : directory}/crd.yaml`] = yamlOf(app.definition.object);
  if (app.variables) files['clusters/variables.yaml'] = yamlOf(app.variables);
  if (deployer === 'helm') files[`${APP}/Chart.yaml`] = yamlOf({ apiVersion: 'v2', name: APP, version: '1.0.0' });
  if (deployer === 'flux') files[KUSTOMIZATION_FILE] = yamlOf(kustomizationOf(app));
  files['.manifest-gate.yaml'] = yamlOf(configOf(deployer));
  return files;
}

function kustomizationOf({ flux }: App): JsonObject {
  const sourceRef = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };
  return {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name: APP, namespace: TENANT },
    spec: { interval: '10m', prune: true, sourceRef, path: `./${APP}`, ...flux },
  };
}

/** The gate must find Flux by itself, and is told of the others. */
function configOf(deployer: TriedDeployer): JsonObject {
  const common = { version: 1, crds: [DEFINITION_FILE] };
  if (deployer === 'flux') return { ...common, exclude: [dirname(DEFINITION_FILE)] };
  const form: JsonObject = deployer === 'helm' ? { chart: APP, release: APP, namespace: TENANT } : { paths: [APP] };
  return { ...common, targets: [{ name: APP, deployer, ...form }] };
}
