import { scalarText } from '../../model/json.ts';
import { groupOf, type ResourceId } from '../../model/resource.ts';
import type { SpecField } from '../spec-field.ts';
import { OWN_SERVER } from './clusters.ts';
import { matchesArgoGlob } from './globs.ts';

/** The part of an AppProject that refuses something: an entry that denies it, or the list that lacks it. */
export interface Denial {
  readonly at: SpecField;
  /** Nothing that is added to the project can permit it. */
  readonly isExplicit: boolean;
}

/** A cluster as an Application names it. */
export type ClusterAddress = Readonly<Record<'name' | 'server', string | undefined>>;

export function sourceDenial(project: SpecField, url: string): Denial | undefined {
  const list = project.at('sourceRepos');
  const fits = ({ text = '' }: SpecField): boolean =>
    text === '*' || matchesArgoGlob(normalUrl(text.replace(/^!/, '')), normalUrl(url), '/');
  const denying = list.items.find((item) => isNegated(item) && fits(item));
  if (denying) return { at: denying, isExplicit: true };
  // A negated pattern permits all that it does not deny.
  return list.items.some((item) => isNegated(item) || fits(item)) ? undefined : { at: list, isExplicit: false };
}

function normalUrl(url: string): string {
  const lower = url.trim().toLowerCase();
  const withSlash = /^[^/:]+@[^/:]+:/.test(lower) ? lower.replace(':', '/') : lower;
  return withSlash.replace(/^ssh:\/\/|\.git$/g, '');
}

function isNegated({ text }: SpecField): boolean {
  return text?.startsWith('!') ?? false;
}

/** Argo CD knows a cluster's name and its server, and an Application gives one. Any that the project names may be the other. */
export function destinationDenial(project: SpecField, cluster: ClusterAddress, namespace: string): Denial | undefined {
  const list = project.at('destinations');
  const candidates = (key: keyof ClusterAddress, known: string | undefined): string[] =>
    known === undefined ? ['\0', ...list.items.flatMap((item) => item.at(key).text?.replace(/^!/, '') ?? [])] : [known];
  const names = candidates('name', cluster.name);
  const servers = candidates(
    'server',
    cluster.name === 'in-cluster' ? OWN_SERVER : cluster.server?.replace(/\/+$/, ''),
  );
  // A pattern with only stars matches its own text. No example is at hand for any other.
  if ([...names, ...servers].some((one) => /[[{]/.test(one))) return undefined;
  const denials = names.flatMap((name) => servers.map((server) => denialAmong(list, { name, server, namespace })));
  return denials.includes(undefined) ? undefined : (denials.find((one) => !one?.isExplicit) ?? denials[0]);
}

function denialAmong(list: SpecField, wanted: Record<'name' | 'server' | 'namespace', string>): Denial | undefined {
  let isPermitted = false;
  for (const item of list.items) {
    const fits = (key: keyof typeof wanted): boolean =>
      matchesArgoGlob(item.at(key).text?.replace(/^!/, '') ?? '', wanted[key]) !== isNegated(item.at(key));
    const denies = (key: keyof typeof wanted): boolean => isNegated(item.at(key)) && !fits(key);
    if ((fits('server') || fits('name')) && fits('namespace')) isPermitted = true;
    else if (denies('name') || (denies('server') && fits('namespace')) || (denies('namespace') && fits('server')))
      return { at: item, isExplicit: true };
  }
  return isPermitted ? undefined : { at: list, isExplicit: false };
}

/** With no list, every namespaced kind is permitted, and no other. */
export function kindDenial(project: SpecField, id: ResourceId, isNamespaced: boolean): Denial | undefined {
  const scope = isNamespaced ? 'namespace' : 'cluster';
  const [allowed, denied] = [project.at(`${scope}ResourceWhitelist`), project.at(`${scope}ResourceBlacklist`)];
  const fits = (item: SpecField): boolean =>
    matchesArgoGlob(scalarText(item.at('kind').value), id.kind) &&
    matchesArgoGlob(scalarText(item.at('group').value), groupOf(id.apiVersion)) &&
    (isNamespaced || matchesArgoGlob(item.at('name').text ?? '*', id.name));
  const denying = denied.items.find(fits);
  if (denying) return { at: denying, isExplicit: true };
  const isAllowed = allowed.items.some(fits) || (isNamespaced && allowed.items.length === 0);
  return isAllowed ? undefined : { at: allowed, isExplicit: false };
}
