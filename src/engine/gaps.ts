import { ecosystemKind } from '../kube/ecosystems/index.ts';
import type { Finding } from '../model/finding.ts';
import type { Unchecked } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import { count, quote } from '../model/wording.ts';
import type { Lookup } from '../schema/custom/catalog.ts';
import type { CheckedObject } from './check-object.ts';
import { unknownsReason } from './unknowns/excuse.ts';

interface Gap {
  readonly subject: string;
  readonly reason: string;
  readonly first: Resource;
  readonly lookup: Lookup | undefined;
  readonly hasSchema: boolean;
  objects: number;
}

/** What could not be checked, told once for each kind and not for each object. */
export class Gaps {
  private readonly gaps = new Map<string, Gap>();
  private readonly counted = new Set<Resource>();
  private readonly unrun = new Map<string, Finding>();

  add(resource: Resource, { hasSchema, unrun, findings }: CheckedObject, lookup: Lookup | undefined): void {
    const unknowns = resource.unknowns && unknownsReason(findings);
    if (hasSchema && unrun.length === 0 && !unknowns) return;
    const subject = `${resource.id.kind} (${resource.id.apiVersion})`;
    for (const notice of unrun) {
      const identity = [subject, notice.help].join('\n');
      if (!this.unrun.has(identity)) this.unrun.set(identity, notice);
    }
    if (this.counted.has(resource)) return;
    this.counted.add(resource);
    const reason = hasSchema ? (unknowns ?? 'a rule in its schema could not be run') : 'no schema for this kind';
    const identity = [subject, reason].join('\n');
    const gap = this.gaps.get(identity) ?? { subject, reason, first: resource, lookup, hasSchema, objects: 0 };
    gap.objects++;
    this.gaps.set(identity, gap);
  }

  /** For an object that a policy could not judge. Its notice comes from elsewhere. */
  addUnjudged(resource: Resource): void {
    if (this.counted.has(resource)) return;
    this.counted.add(resource);
    const [subject, reason] = [`${resource.id.kind} (${resource.id.apiVersion})`, 'a policy could not be evaluated'];
    const identity = [subject, reason].join('\n');
    const gap = this.gaps.get(identity) ?? {
      subject,
      reason,
      first: resource,
      lookup: undefined,
      hasSchema: true,
      objects: 0,
    };
    gap.objects++;
    this.gaps.set(identity, gap);
  }

  findings(): Finding[] {
    // A kind that looks misspelt has a warning of its own.
    const isMisspelt = ({ lookup }: Gap): boolean => lookup?.type === 'similar' || lookup?.type === 'ecosystem-slip';
    const schemaless = [...this.gaps.values()].filter((gap) => !gap.hasSchema && !isMisspelt(gap));
    return [...schemaless.map(describeMissingSchema), ...this.unrun.values()];
  }

  unchecked(): Unchecked[] {
    return [...this.gaps.values()].map(({ subject, reason, objects }) => ({ subject, reason, objects }));
  }
}

function describeMissingSchema({ subject, first, lookup, objects }: Gap): Finding {
  const isKnown = ecosystemKind(first.id) !== undefined;
  const checked = isKnown
    ? `in its ${count(objects, 'object')}, only the metadata and the fields that rules read were checked`
    : `only the metadata of its ${count(objects, 'object')} was checked`;
  const remedy = 'the CRD under crds, or a catalogue of schemas under schema-location.';
  const help = isKnown
    ? `Name ${remedy}`
    : `Check the spelling of apiVersion and kind. If they are right, name ${remedy}`;
  return {
    rule: 'schema/missing-schema',
    reason: 'notFound',
    message: `no schema for ${subject}: ${checked}`,
    help:
      lookup?.type === 'unreadable'
        ? `Correct its definition in ${quote(lookup.source)}, which gives no schema as it stands.`
        : help,
    at: { resource: first, path: ['kind'] },
  };
}
