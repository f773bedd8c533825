import { RBAC_GROUP } from '../../kube/rbac.ts';
import { groupBy } from '../../model/collections.ts';
import { isSameJson, type Json, objectOrEmpty } from '../../model/json.ts';
import { groupOf } from '../../model/resource.ts';
import { someOf } from '../../model/wording.ts';
import { type Compared, firstTextAt, type Statement, textsAt, valuesAt } from './compared.ts';

/** One verb on one resource or URL. Without a name, it is on all objects of the resource. */
interface Permission {
  readonly verb: string;
  /** Absent for a URL. */
  readonly group?: string;
  readonly resource: string;
  readonly name?: string;
}

/** Four lists multiply, so a small rule can stand for very many permissions. */
const MOST_PERMISSIONS = 20_000;
const WEIGHTY = /\*|\b(?:secrets|pods\/exec|nodes\/proxy|escalate|bind|impersonate|cluster-admin)\b/;
/** The built-in roles, of which each allows all that the next does. */
const NESTED_ROLES = ['cluster-admin', 'admin', 'edit', 'view'].map((name) => `ClusterRole ${name}`);
/** With more new roles than this, a target brings a whole program, and they are summed up. */
const MOST_NEW_ROLES = 2;

/** What roles and bindings allow that they did not allow before. */
export function grownAccess(all: readonly Compared[]): Statement[] {
  const ofRbac = all.filter(
    ({ entry, next }) => next !== undefined && groupOf(entry.object.resource.id.apiVersion) === RBAC_GROUP,
  );
  return [...groupBy(ofRbac, ({ entry }) => entry.installation).values()].flatMap((own) => {
    const roles = own.filter((one) => one.old === undefined && !isBinding(one));
    if (roles.length <= MOST_NEW_ROLES) return own.flatMap((one) => statementsOf(one, gainsOf(one)));
    const names = new Set(roles.map(({ next }) => firstTextAt(next, 'metadata.name')));
    const bindsOwnAccounts = ({ next }: Compared): boolean =>
      names.has(firstTextAt(next, 'roleRef.name')) &&
      textsAt(next, 'subjects.*.kind').every((kind) => kind === 'ServiceAccount');
    const others = own.filter((one) => (isBinding(one) ? !bindsOwnAccounts(one) : one.old !== undefined));
    const weighty = roles
      .flatMap(({ next }) => permissionsOf(next))
      .flatMap((one) => [describeResourceOf({ ...one, name: undefined }), one.verb === '*' ? '' : one.verb])
      .filter((word) => WEIGHTY.test(word));
    const including = weighty.length > 0 ? `, with rights that include ${someOf([...new Set(weighty)].sort(), 4)}` : '';
    return [
      ...roles.map(
        ({ place }): Statement => ({
          type: 'access',
          words: ['RBAC grows: new ', including],
          place,
          isRoutine: !including,
        }),
      ),
      ...roles.flatMap((one) => statementsOf(one, newAggregation(one.old, one.next))),
      ...others.flatMap((one) => statementsOf(one, gainsOf(one))),
    ];
  });
}

function isBinding({ entry }: Compared): boolean {
  return entry.object.resource.id.kind.endsWith('Binding');
}

function gainsOf(compared: Compared): string[] {
  const { old, next } = compared;
  return isBinding(compared) ? newGrants(old, next) : [...newRules(old, next), ...newAggregation(old, next)];
}

function statementsOf({ place }: Compared, gains: readonly string[]): Statement[] {
  return gains.map((gain) => ({
    type: 'access',
    words: ['RBAC grows: ', ` ${gain}`],
    place,
    isRoutine: !WEIGHTY.test(gain),
  }));
}

function newGrants(old: Json | undefined, next: Json | undefined): string[] {
  const roleOf = (binding: Json | undefined): string =>
    `${firstTextAt(binding, 'roleRef.kind')} ${firstTextAt(binding, 'roleRef.name')}`;
  const subjectsOf = (binding: Json | undefined): string[] =>
    valuesAt(binding, 'subjects.*').map((one) => {
      const kind = firstTextAt(one, 'kind');
      // Only an account has a namespace, which is the binding's unless it is given.
      const namespace =
        kind === 'ServiceAccount' && (firstTextAt(one, 'namespace') || firstTextAt(binding, 'metadata.namespace'));
      return `${kind} ${namespace ? `${namespace}/` : ''}${firstTextAt(one, 'name')}`;
    });
  const [from = -1, to = -1] = [old, next].map((binding) => NESTED_ROLES.indexOf(roleOf(binding)));
  const isNoWider = roleOf(old) === roleOf(next) || from === 0 || (from > 0 && to > from);
  const had = new Set(isNoWider ? subjectsOf(old) : []);
  const gained = subjectsOf(next).filter((subject) => !had.has(subject));
  return gained.length > 0 ? [`gives ${roleOf(next)} to ${someOf(gained, 3)}`] : [];
}

function newRules(old: Json | undefined, next: Json | undefined): string[] {
  const had = new Set(permissionsOf(old).map(keyOf));
  const gained = permissionsOf(next).filter((one) => !widerThan(one).some((wider) => had.has(keyOf(wider))));
  const byResource = [...groupBy(gained, describeResourceOf)].map(([resource, all]) => ({
    resource,
    verbs: [...new Set(all.map(({ verb }) => verb))].join('/'),
  }));
  const weightyFirst = (texts: string[]): string[] =>
    texts.sort((left, right) => Number(WEIGHTY.test(right)) - Number(WEIGHTY.test(left)));
  const phrases = [...groupBy(byResource, ({ verbs }) => verbs)].map(
    ([verbs, all]) => `${verbs} on ${someOf(weightyFirst(all.map(({ resource }) => resource)), 3)}`,
  );
  if (phrases.length === 0) return [];
  const more = phrases.length > 2 ? '; and more' : '';
  return [`${old === undefined ? 'allows' : 'gains'} ${weightyFirst(phrases).slice(0, 2).join('; ')}${more}`];
}

function newAggregation(old: Json | undefined, next: Json | undefined): string[] {
  const joinedBy = (role: Json | undefined): string[] =>
    Object.entries(objectOrEmpty(valuesAt(role, 'metadata.labels')[0])).flatMap(([key, value]) =>
      value === 'true' ? (/\/aggregate-to-(.+)/.exec(key)?.[1] ?? []) : [],
    );
  const had = new Set(joinedBy(old));
  const joined = joinedBy(next).filter((role) => !had.has(role));
  const [before = [], after = []] = [old, next].map((role) => valuesAt(role, 'aggregationRule.clusterRoleSelectors.*'));
  const gathersMore = after.some((selector, index) => !isSameJson(selector, before[index]));
  return [
    ...(joined.length > 0 ? [`adds its rules to ${someOf(joined, 3)}`] : []),
    ...(gathersMore ? ['takes in the rules of other ClusterRoles'] : []),
  ];
}

function permissionsOf(role: Json | undefined): Permission[] {
  const permissions: Permission[] = [];
  for (const rule of valuesAt(role, 'rules.*')) {
    for (const permission of permissionsIn(rule)) {
      if (permissions.push(permission) === MOST_PERMISSIONS) return permissions;
    }
  }
  return permissions;
}

function* permissionsIn(rule: Json): Generator<Permission> {
  const [verbs = [], urls = [], groups = [], resources = [], names = []] = [
    'verbs',
    'nonResourceURLs',
    'apiGroups',
    'resources',
    'resourceNames',
  ].map((list) => textsAt(rule, `${list}.*`));
  for (const verb of verbs) {
    for (const resource of urls) yield { verb, resource };
    for (const group of resources.length > 0 ? groups : []) {
      for (const resource of resources) {
        for (const name of names.length > 0 ? names : [undefined]) yield { verb, group, resource, name };
      }
    }
  }
}

/** The permission itself, and each that takes it in. */
function widerThan({ verb, group, resource, name }: Permission): Permission[] {
  const steps = resource.split('/').slice(0, 10);
  const patterns =
    group === undefined ? steps.map((_, depth) => `${steps.slice(0, depth).join('/')}/*`) : [`*/${steps[1]}`];
  return [verb, '*'].flatMap((anyVerb) =>
    (group === undefined ? [group] : [group, '*']).flatMap((anyGroup) =>
      [resource, '*', ...patterns].flatMap((anyResource) =>
        [name, undefined].map((anyName) => ({ verb: anyVerb, group: anyGroup, resource: anyResource, name: anyName })),
      ),
    ),
  );
}

function keyOf({ verb, group, resource, name }: Permission): string {
  return JSON.stringify([verb, group, resource, name]);
}

function describeResourceOf({ group, resource, name }: Permission): string {
  const [plural, ...subresource] = resource.split('/');
  const qualified = group ? [`${plural}.${group}`, ...subresource].join('/') : resource;
  return name === undefined ? qualified : `${qualified} named ${name}`;
}
