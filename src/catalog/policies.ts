import { type Finding, isFieldSite } from '../model/finding.ts';
import { isSameJson } from '../model/json.ts';
import type { Trust } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import { UsageError } from '../model/usage-error.ts';
import { listOf, quote } from '../model/wording.ts';
import { classify, isManifestFile } from '../read/classify.ts';
import { type PlaceholderValues, supplyOf } from '../read/substitute.ts';
import { isPolicy, POLICY } from '../rules/policy/bindings.ts';
import type { FileTree } from '../trees/tree.ts';
import { textsNamedBy } from './source-reader.ts';

export interface PolicySources {
  readonly policies: readonly string[];
  readonly variables?: PlaceholderValues;
}

/** Adds the objects that `policies` names. They judge every target, and are part of none. */
export function withPolicies(project: Project, { policies, variables }: PolicySources, tree: FileTree): Project {
  if (policies.length === 0) return project;
  const texts = new Map(
    policies.flatMap((entry) => textsNamedBy('policies', entry, tree)).map(({ file, text }) => [file, text]),
  );
  const files = [...texts].map(([file, text]) => classify(file, text, supplyOf(variables))).filter(isManifestFile);
  const resources = files.flatMap((file) => file.resources);
  const findings = files.flatMap((file) => file.findings);
  if (findings.length === 0 && !resources.some((one) => isPolicy(one) || one.id.kind.startsWith(POLICY)))
    throw new UsageError(`policies: there is no ${POLICY} or ValidatingPolicy in ${listOf(policies.map(quote), 'or')}`);
  // A file here is checked, though no listed target has it.
  const isStray = ({ rule, at }: Finding): boolean =>
    rule === 'gate/not-in-target' && !isFieldSite(at) && texts.has(at.file);
  const strays = new Set(project.findings.filter(isStray).flatMap(({ at }) => (isFieldSite(at) ? [] : at.file)));
  return {
    ...project,
    unchecked: project.unchecked.filter(({ subject }) => !strays.has(subject)),
    gaps: project.gaps.filter(({ subject }) => !strays.has(subject)),
    sources: new Map([...files.map(({ file, text = '' }) => [file, text] as const), ...project.sources]),
    findings: [...project.findings.filter((finding) => !isStray(finding)), ...findings],
    policies: { resources },
  };
}

/** The change, to be judged by the base's policies, or by those too. Those that it leaves alone are taken from it, for their lines. */
export function withTrustedPolicies(project: Project, base: Project, trust: Trust): Project {
  if (!base.policies || trust === 'head') return project;
  const resources = project.policies?.resources ?? [];
  const trusted = base.policies.resources.map(
    (was) => resources.find(({ id, written }) => was.id.name === id.name && isSameJson(was.written, written)) ?? was,
  );
  return { ...project, policies: { resources, trusted, isDeferred: trust === 'base' } };
}
