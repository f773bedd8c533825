import { type Finding, pathOfSite } from '../model/finding.ts';
import { isJsonObject, type JsonObject } from '../model/json.ts';
import { formatPath, prefixesOf } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import type { CustomKind } from './custom/definition.ts';
import { judgeCustom } from './custom/judge.ts';
import { deprecatedVersionFindings } from './custom/version-findings.ts';
import type { Decoded } from './decoded.ts';

/** What the built-in decoder made of the object, or of its head. */
interface Read {
  readonly value: JsonObject | undefined;
  readonly findings: readonly Finding[];
}

/** Holds an object to its CRD. Its metadata is judged as any object's is, and `head` has that verdict. */
export function decodeCustom(resource: Resource, head: Read, kind: CustomKind, minor: number): Decoded {
  if (!head.value) return { status: 'undecodable', findings: head.findings };
  const metadata = isJsonObject(head.value.metadata) ? head.value.metadata : {};
  const { findings, ...judged } = judgeCustom(resource, metadata, kind, minor);
  const blamed = new Set(head.findings.map((finding) => formatPath(finding.intended ?? pathOfSite(finding.at))));
  const isNew = (finding: Finding): boolean => !blamed.has(formatPath(pathOfSite(finding.at)));
  return {
    status: 'decoded',
    ...judged,
    findings: [...deprecatedVersionFindings(resource, kind), ...head.findings, ...findings.filter(isNew)],
  };
}

/** For a kind that rules know by a type of its own: they get that value, and the CRD says which fields exist. */
export function withKnownType(custom: Decoded, typed: Decoded): Decoded {
  if (custom.status !== 'decoded') return custom;
  const blamed = new Set(custom.findings.map((finding) => formatPath(pathOfSite(finding.at))));
  const isNew = (finding: Finding): boolean =>
    finding.rule !== 'schema/unknown-field' &&
    !prefixesOf(pathOfSite(finding.at)).some((prefix) => blamed.has(formatPath(prefix)));
  const findings = [...custom.findings, ...typed.findings.filter(isNew)];
  if (typed.status === 'undecodable' || !typed.value) return { status: 'undecodable', findings };
  return { ...custom, value: typed.value, findings };
}
