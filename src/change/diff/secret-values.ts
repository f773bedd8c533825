import { decodeBase64, encodeBase64 } from '../../kube/base64.ts';
import { isDefinition } from '../../kube/definitions.ts';
import { generationOf, isDeployingObject } from '../../kube/deployers.ts';
import { imageParts } from '../../kube/image.ts';
import { bytesOfBinary, decodeUtf8, encodeUtf8 } from '../../kube/text.ts';
import { append, remembered } from '../../model/collections.ts';
import { scalarText, stringifyJson } from '../../model/json.ts';
import { placeholdersIn, variableOf } from '../../model/placeholder.ts';
import type { Resource } from '../../model/resource.ts';
import { isSecretValue, secretDataIn, textLeavesOf } from '../../model/secrets.ts';
import type { Target } from '../../model/target.ts';
import { secretVariablesOf } from '../../verdict/secrets.ts';
import { textsAt } from './compared.ts';
import { SHORTEST_SOUGHT } from './hidden.ts';
import type { Sides } from './objects.ts';

/** Where a deploying object holds what it hands to a chart, a plugin or Jsonnet. */
export const VALUES_KEYS: ReadonlySet<unknown> = new Set(
  'values valuesObject valuesContent parameters set env extVars tlas'.split(' '),
);
/** The settings of a chart that are no secret, even where the chart could not be rendered. */
const PUBLIC_SETTING =
  /^(?:image|repository|registry|tag|digest|version|replicas|replicaCount|pullPolicy|cpu|memory|size|storageClass(?:Name)?|apiVersion|kind|op)$/;
const MAY_BE_SECRET_SETTING = /pass|secret|token|credential|key$/i;

/** What the charts that take some values have printed. Many clusters ask the same of it, so it keeps its answers. */
export class ChartOutput {
  /** Nothing was rendered, so any value may go into a Secret. */
  readonly isEmpty: boolean;
  /** The parameters of an ApplicationSet that its template puts among the values. */
  readonly parameters: ReadonlySet<string>;
  private readonly secrets: readonly string[];
  /** The text of the objects that are no Secrets. */
  private readonly open: string;
  private readonly inSecrets = new Map<string, boolean>();
  private readonly inOpen = new Map<string, boolean>();

  constructor(rendered: readonly Resource[], parameters: readonly string[] = []) {
    this.isEmpty = rendered.length === 0;
    this.parameters = new Set(parameters);
    const objects = rendered.filter((one) => !isDefinition(one));
    const open = objects.filter((one) => !isSecretValue(one.id, []) && !isDeployingObject(one));
    this.secrets = [...new Set(objects.flatMap(secretsOf))];
    this.open = [...new Set(open.map(({ written }) => stringifyJson(written)))].join('\n');
  }

  /** Whether a setting is proved to be no secret. */
  isPublic(key: string, text: string): boolean {
    if (MAY_BE_SECRET_SETTING.test(key) || this.hasInSecret(text)) return false;
    return PUBLIC_SETTING.test(key) || this.shows(text);
  }

  /** A short value is in any text by chance, so it counts only as a whole one. */
  hasInSecret(value: string): boolean {
    return remembered(this.inSecrets, value.trim(), (text) =>
      this.secrets.some((secret) => (text.length < SHORTEST_SOUGHT ? secret === text : secret.includes(text))),
    );
  }

  /** Whether an object that is no Secret shows a value anyway. A short one is taken to, if there is any such object. */
  private shows(value: string): boolean {
    if (value.length < SHORTEST_SOUGHT) return this.open !== '';
    return remembered(this.inOpen, value, () => this.open.includes(JSON.stringify(value).slice(1, -1)));
  }
}

const COMMON_WORDS: readonly string[] = ['true', 'false', 'null', 'none'];

/** What both trees put into Secrets, and by which ways. */
export class SecretValues {
  /** The texts that may show in no object. */
  readonly sought = new Set<string>();
  /** The names of the variables that go into a Secret. */
  readonly variables = new Set<string>();
  private readonly rendered = new Map<string, Target[]>();
  /** By a ConfigMap's name: the HelmReleases that take values from it, and the unrendered Kustomizations that take variables. */
  private readonly readers = new Map<string, string[]>();
  private readonly parameters = new Map<string, string[]>();
  private readonly outputs = new Map<string, ChartOutput>();

  /** `shown` are the objects of the diff. */
  constructor({ base, head, decrypted }: Sides, shown: readonly Resource[]) {
    const targets = [...base.targets, ...head.targets];
    for (const target of targets) {
      const deployers = target.deployments?.map(({ by }) => generationOf(by)?.set ?? by) ?? [];
      for (const key of new Set(deployers.map(keyOf))) append(this.rendered, key, target);
    }
    const all = targets.flatMap(({ resources }) => resources);
    for (const deployer of all.filter(isDeployingObject)) {
      const key = keyOf(deployer);
      const isRendered = this.rendered.get(key)?.some(({ resources }) => resources.length > 0);
      const lists = isRendered ? ['valuesFrom'] : ['valuesFrom', 'postBuild.substituteFrom'];
      for (const name of lists.flatMap((list) => textsAt(deployer.written, `spec.${list}.*.name`)))
        append(this.readers, name, key);
      for (const name of parametersOf(deployer)) append(this.parameters, key, name);
    }
    const holders = new Set([
      ...all.filter(({ id }) => isSecretValue(id, [])),
      ...shown.filter((one) => !isDefinition(one)),
    ]);
    // Reports show names and images anyway, so a user or a database that is called after one is no secret.
    const known = new Set([...COMMON_WORDS, ...shown.flatMap(publicWordsOf)]);
    for (const value of [...holders].flatMap(secretsOf)) if (!known.has(value)) this.seek(value);
    for (const resource of all) if (resource.substitution) this.seekVariablesOf(resource);
    for (const value of decrypted) this.seek(value, 1);
  }

  /** Undefined for an object that gives no chart its values. */
  outputFor(resource: Resource): ChartOutput | undefined {
    const { kind, name } = resource.id;
    if (isDeployingObject(resource) || kind === 'HelmChart' || kind === 'HelmChartConfig')
      return this.outputOf([keyOf(resource)]);
    const readers = kind === 'ConfigMap' ? this.readers.get(name) : undefined;
    return readers && this.outputOf([...new Set(readers)]);
  }

  private outputOf(deployers: readonly string[]): ChartOutput {
    return remembered(this.outputs, deployers.join('\n'), () => {
      const targets = deployers.flatMap((key) => this.rendered.get(key) ?? []);
      return new ChartOutput(
        targets.flatMap(({ resources }) => resources),
        deployers.flatMap((key) => this.parameters.get(key) ?? []),
      );
    });
  }

  private seekVariablesOf(resource: Resource): void {
    const names = new Set(secretVariablesOf(resource));
    const isRelease = resource.id.kind === 'HelmRelease';
    for (const [placeholder, value] of resource.substitution?.values ?? []) {
      const name = variableOf(placeholder);
      if (!names.has(name) && !(isRelease && this.outputOf([keyOf(resource)]).hasInSecret(value))) continue;
      this.variables.add(name);
      this.seek(value);
    }
    const output = isDeployingObject(resource) && this.outputOf([keyOf(resource)]);
    if (!output) return;
    // A variable tells what the value that it fills would.
    for (const { path, text } of textLeavesOf(resource.substitution?.before ?? null)) {
      for (const placeholder of path.some((step) => VALUES_KEYS.has(step)) ? placeholdersIn(text) : []) {
        const value = resource.substitution?.values.get(placeholder);
        if (value && !output.isPublic(String(path.at(-1)), value)) this.variables.add(variableOf(placeholder));
      }
    }
  }

  private seek(value: string, shortest: number = SHORTEST_SOUGHT): void {
    const text = value.trim();
    if (text.length < shortest || placeholdersIn(text)[0] === text) return;
    this.sought.add(text).add(encodeBase64([...encodeUtf8(text)]));
  }
}

/** The words of the actions with which an ApplicationSet fills values. */
function parametersOf({ id, written }: Resource): string[] {
  if (id.kind !== 'ApplicationSet') return [];
  return textLeavesOf(written)
    .filter(({ path }) => path.some((step) => VALUES_KEYS.has(step) || step === 'templatePatch'))
    .flatMap(({ text }) => text.match(/\{\{[^{}]*\}\}/g) ?? [])
    .flatMap((action) => action.match(/[\w-]+/g) ?? []);
}

/** Clusters may share a name, and a namespace may be set later. Taking in too many only hides more. */
function keyOf({ id }: Resource): string {
  return `${id.kind}/${id.name}`;
}

function secretsOf({ written }: Resource): string[] {
  return secretDataIn(written)
    .flatMap(({ text, isEncoded }) => [text, ...(isEncoded ? decoded(text) : [])])
    .flatMap((text) => text.trim() || []);
}

function publicWordsOf(resource: Resource): string[] {
  const { id, written } = resource;
  const isWorkload = !isSecretValue(id, []) && !isDefinition(resource);
  const images = isWorkload ? textLeavesOf(written.spec ?? null).filter(({ path }) => path.at(-1) === 'image') : [];
  const repositories = images.flatMap(({ text }) => imageParts(text).name.split('/'));
  return [id.name, id.namespace, scalarText(written.kind), ...repositories];
}

/** Empty where the bytes are no text, since no other field can hold them as they are. */
function decoded(base64: string): string[] {
  const bytes = decodeBase64(base64);
  const text = bytes === undefined ? undefined : decodeUtf8(bytesOfBinary(bytes));
  return text === undefined ? [] : [text];
}
