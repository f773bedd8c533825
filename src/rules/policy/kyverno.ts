import type { Match } from '../../kube/admission/match.ts';
import type { ClusterObjects, Placed } from '../../kube/cluster-objects.ts';
import { forPodControllers } from '../../kube/ecosystems/kyverno/autogen.ts';
import { Installation } from '../../kube/ecosystems/kyverno/installation.ts';
import { isForObjects, type PolicyException, type ValidatingPolicy } from '../../kube/ecosystems/kyverno/kinds.ts';
import type { Field } from '../../model/field.ts';
import type { Severity } from '../../model/finding.ts';
import { isSameJson } from '../../model/json.ts';

/** What sets a policy of Kyverno's apart from one that the API server runs. */
export interface KyvernoTerms {
  /** For a namespaced policy: where it is. */
  readonly home: Placed | undefined;
  /** A policy under `policies` has none, since it is a rule for the files. */
  readonly installation: Installation | undefined;
  readonly exceptions: readonly Exception[];
  /** Kyverno derived it from a policy for Pods. */
  readonly isDerived: boolean;
  readonly isBackgroundOnly: boolean;
  /** Kyverno hands it to the API server, as a ValidatingAdmissionPolicy. */
  readonly isHandedOver: boolean;
}

export interface Exception {
  readonly field: Field<PolicyException>;
  readonly isHeeded: Match;
  /** The change adds or edits it, and may not loosen its own check. */
  readonly isDeferred?: boolean;
}

/** A policy as Kyverno runs it for some kinds. */
export interface Variant {
  readonly policy: Field<ValidatingPolicy>;
  readonly severity: Severity;
  readonly kyverno: KyvernoTerms;
}

/** The policy as it is written, and those for Pod controllers. `cluster` is undefined for one under `policies`. */
export function variantsOf(
  placed: Placed<ValidatingPolicy>,
  exceptions: readonly Exception[],
  cluster: ClusterObjects | undefined,
): Variant[] {
  const { field } = placed;
  const { spec = {} } = field.value ?? {};
  const { evaluation, autogen, validationActions = [] } = spec;
  const isAdmitting = evaluation?.admission?.enabled !== false;
  if (!isForObjects(spec) || (!isAdmitting && evaluation?.background?.enabled === false)) return [];
  // A scan in the background only reports.
  const actions = isAdmitting ? validationActions : ['Audit'];
  const { kind, name } = field.resource.id;
  const derived = forPodControllers(spec);
  const isNamespaced = kind.startsWith('Namespaced');
  const terms = {
    home: isNamespaced ? placed : undefined,
    installation: cluster && Installation.in(cluster),
    exceptions: exceptions.filter((one) =>
      one.field.value?.spec?.policyRefs?.some((ref) => ref.kind === kind && ref.name === name),
    ),
    isBackgroundOnly: !isAdmitting,
    isHandedOver: autogen?.validatingAdmissionPolicy?.enabled === true && derived.length === 0 && !isNamespaced,
  };
  return [spec, ...derived].map((one) => ({
    policy: field.with({ ...field.value, spec: one }),
    severity: severityOfActions(actions.length > 0 ? actions : ['Deny']),
    kyverno: { ...terms, isDerived: one !== spec },
  }));
}

/** A cluster's exceptions. With `trusted`, any that is not among those is deferred. */
export function exceptionsIn(
  cluster: ClusterObjects,
  all: readonly Placed<PolicyException>[],
  trusted: readonly Placed[] = all,
): Exception[] {
  const isTrusted = ({ field }: Placed): boolean =>
    trusted === all || trusted.some((was) => isSameJson(was.field.resource.written.spec, field.resource.written.spec));
  return all.map((one) =>
    isTrusted(one)
      ? { field: one.field, isHeeded: Installation.in(cluster).heedsExceptionsIn(one.namespace) }
      : { field: one.field, isHeeded: 'no', isDeferred: true },
  );
}

/** Of a binding's actions too. */
export function severityOfActions(actions: readonly string[]): Severity {
  if (actions.includes('Deny')) return 'error';
  return actions.includes('Warn') ? 'warning' : 'notice';
}
