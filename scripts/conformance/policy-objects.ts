import { checkObject } from '../../src/admit/object.ts';
import { builtinKind } from '../../src/kube/kinds.ts';
import { isJsonObject, type Json, type JsonObject } from '../../src/model/json.ts';
import { valueAt } from '../../src/model/path.ts';
import { errorsAmong } from './compare.ts';
import { resourceOf, type Specimen } from './files.ts';
import { Mutator } from './mutator.ts';
import { placesIn, withValueAt } from './places.ts';
import { Random } from './random.ts';
import type { Plan } from './round.ts';
import { isChosen, seedSpecimens } from './specimens.ts';

const KINDS =
  /^(Pod|Deployment|StatefulSet|DaemonSet|Job|CronJob|Service|ConfigMap|Secret|Namespace|(Cluster)?Role(Binding)?|Ingress)$/;
const NAMESPACES = ['prod', 'dev', 'bare'];
const LABELS = { team: ['a', 'b', 'c'], tier: ['prod', 'dev'], 'app.kubernetes.io/name': ['web'] };
const IMAGES = [
  'example.com/web:1.4',
  'example.com/web:1.4',
  'example.com/web:latest',
  'example.com:5000/web',
  'nginx:1.27',
];
const AMOUNTS = ['0.5', '1000m', '1024Mi', '1.5Gi', '12e3', '2000k', 2];
const PROBE = { tcpSocket: { port: 80 } };

/** Valid objects: the seeds with random edits, and then with random values in the fields that policies tend to read. */
export class PolicyObjects {
  private readonly random: Random;
  private readonly plan: Plan;
  private readonly mutator: Mutator;
  private readonly seeds: readonly Specimen[];

  constructor(plan: Plan) {
    const seeds = seedSpecimens(plan.minor);
    this.plan = plan;
    this.random = new Random(plan.seed);
    this.mutator = new Mutator(seeds, this.random, plan.minor);
    this.seeds = seeds.filter((seed) => isUsual(seed.object) && isChosen(seed, plan.only));
  }

  next(): JsonObject {
    for (;;) {
      let specimen = this.random.pick(this.seeds);
      if (!specimen) throw new Error('no seed is chosen');
      for (let edit = this.random.below(this.plan.edits + 1); edit > 0; edit--)
        specimen = this.mutator.mutate(specimen);
      if (!isUsual(specimen.object) || !this.isValid(specimen.object)) continue;
      const object = this.varied(this.placed(specimen.object));
      if (this.isValid(object)) return object;
    }
  }

  /** The same object, with other labels, images and amounts. */
  varied(original: JsonObject): JsonObject {
    const labels = Object.entries(LABELS).filter(() => this.random.below(4) > 0);
    let object = withValueAt(
      original,
      ['metadata', 'labels'],
      Object.fromEntries(labels.map(([key, values]) => [key, this.pick(values)])),
    );
    if (/^(Deployment|StatefulSet)$/.test(String(object.kind)))
      object = withValueAt(object, ['spec', 'replicas'], this.random.below(4));
    for (const { path, value } of placesIn(object)) {
      if (!/^(containers|initContainers)$/.test(String(path.at(-2))) || !isJsonObject(value)) continue;
      const amounts = { cpu: this.pick(AMOUNTS), memory: this.pick(AMOUNTS) };
      const probes = path.at(-2) === 'containers' && { readinessProbe: PROBE, livenessProbe: PROBE };
      const complete = this.random.below(3) > 0 && { resources: { requests: amounts, limits: amounts }, ...probes };
      const zeros = this.random.below(3) === 0 && { tty: false, args: [], workingDir: '' };
      const env = this.random.below(8) === 0 && { env: [{ name: 'DB_PASSWORD', value: this.pick(['', 'text']) }] };
      object = withValueAt(object, path, { ...value, ...env, image: this.pick(IMAGES), ...complete, ...zeros });
    }
    return object;
  }

  private placed(object: JsonObject): JsonObject {
    const name = this.random.below(20) === 0 ? 'exempt' : (valueAt(object, ['metadata', 'name']) ?? 'web');
    const named = withValueAt(object, ['metadata', 'name'], name);
    const namespace = builtinKind(resourceOf(object).id)?.namespaced ? this.pick(NAMESPACES) : undefined;
    return withValueAt(named, ['metadata', 'namespace'], namespace);
  }

  private isValid(object: JsonObject): boolean {
    return errorsAmong(checkObject(resourceOf(object), this.plan.minor).findings).length === 0;
  }

  private pick(choices: readonly Json[]): Json {
    return this.random.pick(choices) ?? null;
  }
}

function isUsual(object: JsonObject): boolean {
  const { id } = resourceOf(object);
  return builtinKind(id) !== undefined && KINDS.test(id.kind) && isJsonObject(object.metadata);
}
