import { isJsonArray, isJsonObject, type Json, type JsonObject, stringifyJson } from '../../../src/model/json.ts';
import { formatPath, type Path, valueAt } from '../../../src/model/path.ts';
import { Mutator } from '../mutator.ts';
import { type Place, placesIn, withValueAt } from '../places.ts';
import { Random } from '../random.ts';
import type { Plan } from '../round.ts';
import { seedSpecimens } from '../specimens.ts';
import { AGAIN, TENANT, yamlOf } from '../trials.ts';
import { APP_SEEDS, APPS, type App, DEFINITIONS, type TriedDeployer } from './repository.ts';

const KIB = 1024;

/** One edited app, for one deployer. */
export interface EditedApp {
  /** Its place in the round, from 1. */
  readonly number: number;
  readonly deployer: TriedDeployer;
  readonly sort: string;
  readonly description: string;
  /** Whether `before` is installed. Otherwise the cluster is empty, and the gate gets no base. */
  readonly isChange: boolean;
  readonly before: App;
  readonly after: App;
}

/** What an edit starts from. `object` is one of the app's. */
interface Draw {
  readonly app: App;
  readonly object: JsonObject;
  readonly deployer: TriedDeployer;
  readonly isChange: boolean;
  readonly random: Random;
  readonly mutator: Mutator;
}

interface Edit {
  readonly description: string;
  readonly before?: App;
  readonly after: App;
}

/** Each with its weight. An edit gives undefined if it does not suit the draw. */
const EDITS: readonly (readonly [sort: string, weight: number, edit: (draw: Draw) => Edit | undefined])[] = [
  ['field', 28, editField],
  ['unknown field', 3, addUnknownField],
  ['null', 12, writeNull],
  ['repeated key', 4, repeatKey],
  ['repeated entry', 7, repeatEntry],
  ['repeated object', 4, repeatObject],
  ['size', 3, enlarge],
  ['strategy', 4, changeStrategy],
  ['fixed field', 5, changeFixedField],
  ['namespace', 4, changeNamespace],
  ['generateName', 2, generateName],
  ['mark', 9, mark],
  ['CRD', 2, addDefinition],
  ['stray file', 8, addStrayFile],
  ['variable', 32, writeVariable],
];

/** Helm is drawn least, since each of its cases takes up to four real installations. */
const DEPLOYER_LOTS: readonly TriedDeployer[] = [
  ...Array<TriedDeployer>(5).fill('kubectl'),
  ...Array<TriedDeployer>(5).fill('kubectl-server-side'),
  ...Array<TriedDeployer>(4).fill('helm'),
  ...Array<TriedDeployer>(6).fill('flux'),
];
const MOST_DRAWS = 40;

/** The edits know the programs' inputs, and nothing of the rules or of what a program will say. */
export function editedApps({ seed, count, minor }: Plan): EditedApp[] {
  const random = new Random(seed);
  const mutator = new Mutator([...seedSpecimens(minor), ...APP_SEEDS], random, minor);
  const lots = EDITS.flatMap((entry) => Array<typeof entry>(entry[1]).fill(entry));
  const subjects = APPS.flatMap((app) => app.objects.map((object) => ({ app, object })));
  return Array.from({ length: count }, (_, index): EditedApp => {
    const deployer = oneOf(random, DEPLOYER_LOTS);
    for (;;) {
      const [sort, , edit] = oneOf(random, lots);
      for (let draws = 0; draws < MOST_DRAWS; draws++) {
        const draw = { ...oneOf(random, subjects), deployer, isChange: random.below(2) === 0, random, mutator };
        const made = edit(draw);
        if (!made) continue;
        const description = `${draw.object.kind}: ${made.description}`;
        return { number: index + 1, deployer, sort, isChange: draw.isChange, before: draw.app, ...made, description };
      }
    }
  });
}

function oneOf<T>(random: Random, choices: readonly T[]): T {
  const choice = random.pick(choices);
  if (choice === undefined) throw new Error('there is nothing to choose from');
  return choice;
}

function replacing({ app, object }: Pick<Draw, 'app' | 'object'>, replacement: JsonObject): App {
  return { ...app, objects: app.objects.map((one) => (one === object ? replacement : one)) };
}

function setting(draw: Draw, path: Path, value: Json | undefined): Edit {
  const change = value === undefined ? 'removed' : `= ${stringifyJson(value).slice(0, 120)}`;
  return {
    description: `${formatPath(path)} ${change}`,
    after: replacing(draw, withValueAt(draw.object, path, value)),
  };
}

function placeIn({ object, random }: Draw, suits: (place: Place) => boolean): Place | undefined {
  return random.pick(placesIn(object).filter((place) => place.path.length > 0 && suits(place)));
}

function editField(draw: Draw): Edit | undefined {
  const { object, edits } = draw.mutator.mutate({ file: '', object: draw.object, edits: [] });
  // In a namespace that is not the installation's own, it could meet another's objects.
  if (valueAt(object, ['metadata', 'namespace']) !== TENANT) return undefined;
  return { description: edits.join(), after: replacing(draw, object) };
}

function addUnknownField(draw: Draw): Edit | undefined {
  const place = placeIn(draw, ({ value }) => isJsonObject(value));
  return place && setting(draw, [...place.path, 'colour'], oneOf(draw.random, ['blue', 'blue', null]));
}

function writeNull(draw: Draw): Edit | undefined {
  // Nulls matter most in custom resources, so those are drawn more often.
  if (draw.object.kind !== 'Cache' && draw.random.below(6) > 0) return undefined;
  const place = placeIn(draw, () => true);
  if (!place) return undefined;
  const emptied = isJsonArray(place.value) ? [] : isJsonObject(place.value) ? {} : null;
  return setting(draw, place.path, draw.random.below(4) ? null : emptied);
}

function repeatKey(draw: Draw): Edit | undefined {
  const place = placeIn(draw, ({ path }) => typeof path.at(-1) === 'string');
  if (!place) return undefined;
  const { path, value } = place;
  const second = typeof value === 'string' && draw.random.below(2) ? `${value}2` : value;
  return setting(draw, [...path.slice(0, -1), `${path.at(-1)}${AGAIN}`], second);
}

function repeatEntry(draw: Draw): Edit | undefined {
  const place = placeIn(draw, ({ value }) => isJsonArray(value) && isJsonObject(value[0]));
  const [first] = isJsonArray(place?.value) ? place.value : [];
  if (!place || !isJsonArray(place.value) || !isJsonObject(first)) return undefined;
  const [key, value] = oneOf(draw.random, Object.entries(first));
  const other = typeof value === 'string' ? `${value}2` : typeof value === 'number' ? value + 1 : value;
  return setting(draw, place.path, [...place.value, draw.random.below(3) ? { ...first, [key]: other } : first]);
}

function repeatObject({ app, object, random }: Draw): Edit {
  const differs = random.below(2) === 0;
  const copy = differs ? withValueAt(object, ['metadata', 'labels', 'copy'], 'second') : object;
  const description = differs ? 'twice, with another label' : 'twice';
  return { description, after: { ...app, objects: [...app.objects, copy] } };
}

function enlarge(draw: Draw): Edit | undefined {
  const { object, random } = draw;
  const within = { ConfigMap: ['data'], Secret: ['stringData'], Cache: ['spec', 'settings'] }[String(object.kind)];
  if (!within) return undefined;
  const size = oneOf(random, [150, 200, 250, 258, 300, 600, 1030]) * KIB;
  // Helm compresses a release, so it matters whether the text repeats.
  const isNoise = random.below(2) === 0;
  const bytes = Uint8Array.from({ length: (size * 3) / 4 }, () => (isNoise ? random.below(256) : 105));
  const path = [...(random.below(5) ? within : ['metadata', 'annotations']), 'large'];
  const description = `${formatPath(path)} = ${size / KIB} KiB of ${isNoise ? 'noise' : 'repeated text'}`;
  return { ...setting(draw, path, Buffer.from(bytes).toString('base64')), description };
}

function changeStrategy(draw: Draw): Edit | undefined {
  const { object, random } = draw;
  if (!valueAt(object, ['spec', 'selector', 'matchLabels']) || (!draw.isChange && random.below(4))) return undefined;
  const [key, type] = object.kind === 'Deployment' ? ['strategy', 'Recreate'] : ['updateStrategy', 'OnDelete'];
  const rollingUpdate: JsonObject = object.kind === 'StatefulSet' ? { partition: 1 } : { maxUnavailable: 2 };
  const valid: Json[] = [{ type }, { type: 'RollingUpdate' }, { type: 'RollingUpdate', rollingUpdate }];
  const stored = random.below(2) ? random.pick(valid) : undefined;
  const next = oneOf<Json>(random, [
    ...valid,
    { type },
    { type },
    { type, rollingUpdate: null },
    { type, rollingUpdate },
  ]);
  const [before, edit] = [setting(draw, ['spec', key], stored), setting(draw, ['spec', key], next)];
  return { ...edit, description: `${edit.description}, from ${stringifyJson(stored ?? null)}`, before: before.after };
}

/** The object with another value, valid by itself, in a field that cannot change. */
function withFixedFieldChanged(object: JsonObject): readonly [field: string, object: JsonObject] | undefined {
  if (valueAt(object, ['spec', 'selector', 'matchLabels'])) {
    const labelled = withValueAt(object, ['spec', 'template', 'metadata', 'labels', 'tier'], 'main');
    return ['spec.selector', withValueAt(labelled, ['spec', 'selector', 'matchLabels', 'tier'], 'main')];
  }
  const changes: Record<string, readonly [Path, Json]> = {
    RoleBinding: [['roleRef'], { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' }],
    Job: [['spec', 'template', 'spec', 'containers', 0, 'image'], 'registry.example.com/migrate:2.4.0'],
    Secret: [['type'], 'example.com/login'],
    Cache: [['spec', 'zone'], 'south'],
  };
  const change = changes[String(object.kind)];
  return change && [formatPath(change[0]), withValueAt(object, ...change)];
}

function changeFixedField(draw: Draw): Edit | undefined {
  const changed = draw.isChange ? withFixedFieldChanged(draw.object) : undefined;
  return changed && { description: `${changed[0]} changes`, after: replacing(draw, changed[1]) };
}

function changeNamespace(draw: Draw): Edit {
  const namespace = draw.random.pick([undefined, undefined, undefined, null, '', `${TENANT}-b`, `${TENANT}_b`]);
  const edit = setting(draw, ['metadata', 'namespace'], namespace);
  if (draw.deployer !== 'flux' || draw.random.below(3)) return edit;
  const after = { ...edit.after, flux: { targetNamespace: TENANT } };
  return { description: `${edit.description}, with targetNamespace`, after };
}

function generateName(draw: Draw): Edit {
  const keepsName = draw.random.below(4) === 0;
  const object = keepsName ? draw.object : withValueAt(draw.object, ['metadata', 'name'], undefined);
  const after = replacing(draw, withValueAt(object, ['metadata', 'generateName'], 'run-'));
  return { description: `generateName ${keepsName ? 'beside' : 'in place of'} name`, after };
}

const HELM_HOOKS: readonly JsonObject[] = [
  ...['pre-install', 'post-upgrade', 'pre-install,pre-upgrade', 'test', 'pre-instal'].map((hook) => ({
    'helm.sh/hook': hook,
  })),
  ...['before-hook-creation', 'hook-succeeded', 'hook-failed'].map((policy) => ({
    'helm.sh/hook': 'post-install,post-upgrade',
    'helm.sh/hook-delete-policy': policy,
  })),
];
const SKIPPED_BY_FLUX: readonly JsonObject[] = [
  { 'kustomize.toolkit.fluxcd.io/ssa': 'Ignore' },
  { 'kustomize.toolkit.fluxcd.io/reconcile': 'disabled' },
];
const FLUX_MARKS: readonly JsonObject[] = [
  { 'kustomize.toolkit.fluxcd.io/force': 'enabled' },
  { 'kustomize.toolkit.fluxcd.io/force': 'disabled' },
  { 'kustomize.toolkit.fluxcd.io/ssa': 'IfNotPresent' },
  ...SKIPPED_BY_FLUX,
];
const MARKS: readonly JsonObject[] = [
  ...HELM_HOOKS,
  ...FLUX_MARKS,
  { 'helm.sh/resource-policy': 'keep' },
  { 'argocd.argoproj.io/hook': 'PreSync' },
  { 'argocd.argoproj.io/sync-options': 'Replace=true,Force=true' },
];

/** Marks an object before the change, after it or both, for any deployer. Most also change a fixed field. */
function mark(draw: Draw): Edit | undefined {
  const { object, deployer, random } = draw;
  if (!draw.isChange && random.below(5)) return undefined;
  const own = deployer === 'helm' ? HELM_HOOKS : deployer === 'flux' ? FLUX_MARKS : MARKS;
  const annotations = oneOf(random, random.below(3) ? own : MARKS);
  const changed = withFixedFieldChanged(object);
  // Helm waits for a hook's Job, and nothing runs one here.
  if (!changed || (deployer === 'helm' && object.kind === 'Job')) return undefined;
  const [field, next] = random.below(4) ? changed : ['nothing else', object];
  if (deployer === 'flux' && random.below(5) === 0)
    return {
      description: `spec.force, and ${field} changes`,
      after: { ...replacing(draw, next), flux: { force: true } },
    };
  const when = draw.isChange ? oneOf(random, ['before', 'after', 'throughout', 'throughout']) : 'after';
  // Flux never applies such a base, so only the cluster knows whether an earlier one left the object there.
  if (deployer === 'flux' && when === 'before' && SKIPPED_BY_FLUX.includes(annotations)) return undefined;
  const marked = (one: JsonObject, isMarked: boolean): App =>
    replacing(draw, isMarked ? withValueAt(one, ['metadata', 'annotations'], annotations) : one);
  return {
    description: `${stringifyJson(annotations)} ${when}, and ${field} changes`,
    before: marked(object, when !== 'after'),
    after: marked(next, when !== 'before'),
  };
}

/** The CRD comes with its object, or is installed already and gains a field that the object uses. */
function addDefinition({ app, object, deployer, isChange, random }: Draw): Edit | undefined {
  if (object.kind !== 'Cache') return undefined;
  const inOwnGroup = (one: Json): JsonObject =>
    JSON.parse(stringifyJson(one).replaceAll('platform.example.com', `${TENANT}.example.com`));
  const [definition, cache] = [inOwnGroup(DEFINITIONS[0] ?? null), inOwnGroup(object)];
  const isInCrds = deployer === 'helm' && random.below(2) === 0;
  const others = app.objects.filter((one) => one !== object);
  const whole = { objects: [cache, ...others], definition: { object: definition, isInCrds } };
  const where = isInCrds ? 'in crds/' : 'beside it';
  if (!isChange || random.below(2))
    return { description: `comes with its CRD ${where}`, before: { objects: others }, after: whole };
  const fields = ['spec', 'versions', 0, 'schema', 'openAPIV3Schema', 'properties', 'spec', 'properties'];
  const older = { object: withValueAt(definition, [...fields, 'version'], undefined), isInCrds };
  return {
    description: `uses a new field of its CRD ${where}`,
    before: { objects: others, definition: older },
    after: whole,
  };
}

const EXTRA = yamlOf({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'extra', namespace: TENANT } });
const STRAY_NAMES = [
  'extra.yaml',
  'extra.yaml',
  'extra.yml',
  'more/extra.yaml',
  'extra.json',
  'extra.txt',
  '_extra.yaml',
];
const STRAY_TEXTS: readonly string[] = [
  '',
  '# Nothing yet.\n',
  '---\n---\n',
  'replicas: 2\nimage: {tag: latest}\n',
  '- name: a task\n',
  'Some notes.\n',
  'a: [1\n',
  EXTRA,
  `${EXTRA}data: {port: 80}\n`,
  `${EXTRA}---\nreplicas: 2\n`,
  EXTRA.replace('kind: ConfigMap\n', ''),
  EXTRA.replace('apiVersion: v1\n', ''),
];

/** Not for kubectl, since nothing tells the gate which files its command line names. */
function addStrayFile({ app, deployer, random }: Draw): Edit | undefined {
  if (deployer !== 'helm' && deployer !== 'flux') return undefined;
  const [name, text] = [oneOf(random, STRAY_NAMES), oneOf(random, STRAY_TEXTS)];
  const resources = app.objects.map((_, index) => `${index}.yaml`);
  const isListed = deployer === 'flux' && random.below(4) === 0;
  const strays = { [name]: text, ...(isListed && { 'kustomization.yaml': yamlOf({ resources }) }) };
  const description = `${name} holds ${JSON.stringify(text)}${isListed ? ', and a kustomization leaves it out' : ''}`;
  return { description, after: { ...app, strays } };
}

/** `@` stands for the dollar sign, and `VALUE` for what the field held. */
const EXPRESSIONS: readonly string[] = [
  ...['@{SET}', '@{SET}', '@{SET}', '@{SET:=other}', '@{UNSET:=VALUE}', '@{UNSET:-VALUE}', '@{UNSET=VALUE}'],
  ...['@{UNSET}', 'VALUE@{UNSET}', '@{EMPTY}', '@{EMPTY:=VALUE}', '@{UNSET:=@{SET}}', '@{NUMBER}', '@{UNSET:=8080}'],
  ...[
    '@{UNSET:=true}',
    'a@{NUMBER}',
    '@@{SET}',
    '@SET',
    '@(SET)',
    '@@',
    '@{SET^^}',
    '@{SET,,}',
    '@{SET:0:2}',
    '@{#SET}',
  ],
  ...[
    '@{SET/a/b}',
    '@{SET%e}',
    '@{SET#r}',
    '@{SET',
    '@{}',
    '@{ SET }',
    '@{list[0]}',
    '@{SET-other}',
    '@{a.b}',
    '@{!SET}',
  ],
  ...['@{SET:?needed}', '@{SET:+VALUE}', '@{1}'],
];

/** Only for Flux. With other deployers the gate takes a variable for a value that a script fills in. */
function writeVariable(draw: Draw): Edit | undefined {
  const { deployer, random } = draw;
  if (deployer !== 'flux') return undefined;
  const place = placeIn(draw, ({ path, value }) => typeof value !== 'object' && path.at(-1) !== 'namespace');
  if (!place) return undefined;
  const held = String(place.value).split('\n')[0] ?? '';
  const edit = setting(draw, place.path, oneOf(random, EXPRESSIONS).replaceAll('@', '$').replace('VALUE', held));
  const substitute = { SET: held, EMPTY: '', NUMBER: '3' };
  const variables = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'variables', namespace: TENANT } };
  const substituteFrom = [{ kind: 'ConfigMap', name: 'variables' }];
  const inline = ['substitute', { flux: { postBuild: { substitute } } }] as const;
  const [how, rest] = oneOf<readonly [string, Partial<App>]>(random, [
    ...Array<typeof inline>(7).fill(inline),
    ['substituteFrom', { flux: { postBuild: { substituteFrom } }, variables: { ...variables, data: substitute } }],
    ['substituteFrom', { flux: { postBuild: { substituteFrom } }, variables: { ...variables, data: substitute } }],
    ['no postBuild', {}],
    ['a variable named a-b', { flux: { postBuild: { substitute: { ...substitute, 'a-b': 'c' } } } }],
  ]);
  return { description: `${edit.description}, with ${how}`, after: { ...edit.after, ...rest } };
}
