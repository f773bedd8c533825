import type { ClusterObjects, ClusterRule } from '../../kube/cluster-objects.ts';
import type { Listener } from '../../kube/ecosystems/gateway-api/kinds.ts';
import { hostnamesIntersect } from '../../kube/ecosystems/gateway-api/listeners.ts';
import type { Field } from '../../model/field.ts';
import { isUnknown } from '../../model/placeholder.ts';
import { nearest } from '../../model/spelling.ts';
import { quote, someOf } from '../../model/wording.ts';
import { shown } from '../checks/describe.ts';
import { type Attachment, attachmentOf } from './attachment.ts';
import { describeParent, type ParentLink, Parents } from './parents.ts';

const MOST_LISTED = 6;

export const missingListener: ClusterRule = {
  id: 'gateway/missing-listener',
  severity: 'warning',
  summary: 'A route that names a listener which its Gateway does not have.',
  details: `A parent's \`sectionName\` is the name of a listener, and its \`port\` is a listener's port. With both, one listener must have
both. The listeners of a ListenerSet are not those of its Gateway. The route is stored, and gets no request from that parent.`,
  upstream: 'https://gateway-api.sigs.k8s.io/reference/spec/#parentreference',
  check(cluster, within): void {
    for (const { child, reference, parent, listeners, named, selected } of attachmentsIn(cluster)) {
      if (selected.length > 0) continue;
      const { report } = within(child.holder);
      const [section, port] = [reference.at('sectionName'), reference.at('port')];
      const related = { field: listeners, message: 'its listeners are here' };
      if (named.length === 0) {
        const names = listeners.items().map(({ value }) => value?.name ?? '');
        const meant = nearest(section.value ?? '', names);
        const help = meant
          ? `Did you mean ${quote(meant)}?`
          : `Add that listener, or use one that it has: ${listed(names)}.`;
        report.notFound(section, `${describeParent(parent)} has no listener ${shown(section)}`, help, related);
      } else {
        const which = section.value ? `listener ${shown(section)}` : 'listener';
        const ports = [...new Set(named.map(({ value }) => String(value?.port)))];
        const help = `Remove port, or use that of a listener: ${someOf(ports, MOST_LISTED)}.`;
        report.notFound(port, `${describeParent(parent)} has no ${which} on port ${shown(port)}`, help, related);
      }
    }
  },
};

export const routeNotAllowed: ClusterRule = {
  id: 'gateway/route-not-allowed',
  severity: 'warning',
  summary: 'A route whose namespace or kind no listener of its Gateway allows.',
  details: `A listener takes the routes of its own namespace, unless \`allowedRoutes.namespaces\` says otherwise. It takes the kinds that
fit its protocol, or those of them that \`allowedRoutes.kinds\` lists. Any other route is stored, and gets no request from it.

A selector is held to the labels in the Namespace's manifest. Where the files have none, only its name is known. A route whose
namespace is left to whoever applies it may be in any.`,
  upstream: 'https://gateway-api.sigs.k8s.io/reference/spec/#allowedroutes',
  check(cluster, within): void {
    for (const { child, reference, parent, refusals, allowing } of attachmentsIn(cluster)) {
      // A listener of the right kind is the one that was meant.
      const refusal = refusals.find(({ isForKind }) => !isForKind) ?? refusals[0];
      if (!refusal || allowing.length > 0) continue;
      const names = refusals.flatMap(({ takes, listener }) =>
        takes === refusal.takes ? (listener.value?.name ?? '') : [],
      );
      const [noun, verb] = names.length > 1 ? ['listeners', 'take'] : ['listener', 'takes'];
      const rest = names.length < refusals.length ? '; no other listener allows it either' : '';
      within(child.holder).report.forbidden(
        reference.at('name'),
        `${noun} ${listed(names)} of ${describeParent(parent)} ${verb} routes ${refusal.takes}${rest}`,
        refusal.help,
        { field: refusal.field, message: 'the listener' },
      );
    }
  },
};

export const unmatchedHostname: ClusterRule = {
  id: 'gateway/unmatched-hostname',
  severity: 'warning',
  summary: "A route's hostname that no listener of its Gateway matches.",
  details: `A route gets requests only for the hostnames that it shares with a listener. \`*.example.com\` matches \`shop.example.com\` and
\`eu.shop.example.com\`, and not \`example.com\`. It reports a hostname that none of the route's parents serves, and a parent that
serves none of its hostnames.`,
  upstream: 'https://gateway-api.sigs.k8s.io/reference/spec/#httproutespec',
  check(cluster, within): void {
    for (const [route, links] of Parents.in(cluster).ofRoutes) {
      const hostnames = route.field.at('spec').at('hostnames').items();
      const reached = links.flatMap((link) => attached(link, cluster)).filter(({ allowing }) => allowing.length > 0);
      const [first] = reached;
      if (!first || hostnames.length === 0) continue;
      const { report } = within(route.holder);
      const all = reached.flatMap(({ allowing }) => allowing);
      const unserved = reached.length === links.length ? hostnames.filter((one) => !mayServe(all, one)) : [];
      for (const hostname of unserved) {
        const parents = someOf([...new Set(reached.map(({ parent }) => describeParent(parent)))], MOST_LISTED);
        report.invalid(
          hostname,
          `hostname ${shown(hostname)} is never served: this route attaches to ${parents} only for ${hostnamesOf(all)}`,
          helpFor(hostname, all),
          relatedTo(first),
        );
      }
      if (unserved.length === hostnames.length) continue;
      for (const one of reached.filter(({ allowing }) => !hostnames.some((name) => mayServe(allowing, name)))) {
        const section = one.reference.at('sectionName');
        const subject = `${section.value ? `listener ${shown(section)} of ` : ''}${describeParent(one.parent)}`;
        report.invalid(
          section.value ? section : one.reference.at('name'),
          `${subject} serves none of this route's hostnames, only ${hostnamesOf(one.allowing)}`,
          'Remove this parent, or give the route a hostname that it serves.',
          relatedTo(one),
        );
      }
    }
  },
};

function attachmentsIn(cluster: ClusterObjects): (ParentLink & Attachment)[] {
  return [...Parents.in(cluster).ofRoutes.values()].flat().flatMap((link) => attached(link, cluster));
}

function attached(link: ParentLink, cluster: ClusterObjects): (ParentLink & Attachment)[] {
  const attachment = attachmentOf(link, cluster);
  return attachment ? [{ ...link, ...attachment }] : [];
}

function mayServe(listeners: readonly Field<Listener>[], hostname: Field<string>): boolean {
  return (
    isUnknown(hostname) ||
    listeners.some((one) => isUnknown(one.at('hostname')) || hostnamesIntersect(one.value?.hostname, hostname.value))
  );
}

function helpFor(hostname: Field<string>, listeners: readonly Field<Listener>[]): string {
  const wildcard = `*.${hostname.value}`;
  return listeners.some(({ value }) => value?.hostname === wildcard)
    ? `${quote(wildcard)} does not match the domain itself. Attach the route to a listener for ${shown(hostname)}.`
    : 'Correct the hostname, or attach the route to a listener that matches it.';
}

function relatedTo({ allowing: [listener], listeners }: Attachment): { field: Field<unknown>; message: string } {
  return { field: listener?.at('hostname') ?? listeners, message: "a listener's hostname" };
}

function hostnamesOf(listeners: readonly Field<Listener>[]): string {
  return listed(listeners.map(({ value }) => value?.hostname ?? ''));
}

function listed(texts: readonly string[]): string {
  return someOf([...new Set(texts)].map(quote), MOST_LISTED);
}
