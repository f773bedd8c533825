import type { Field } from '../../../model/field.ts';
import { kindKey } from '../../../model/resource.ts';
import type {
  MatchCondition,
  MatchResources,
  ValidatingAdmissionPolicySpec,
} from '../../generated/admissionregistration-v1.ts';
import type { KindId } from '../../kinds.ts';
import type { TypeEntry } from '../../table-entries.ts';
import { type Ecosystem, type EcosystemKind, partly, type WithSpec, withSpec } from '../ecosystem.ts';

type Switch = { readonly enabled?: boolean };

/** What all of Kyverno's CEL policies say of the objects that they apply to. */
export type Coverage = {
  readonly matchConstraints?: MatchResources;
  readonly autogen?: {
    readonly podControllers?: { readonly controllers?: readonly string[] };
    readonly validatingAdmissionPolicy?: Switch;
  };
  readonly evaluation?: { readonly mode?: string; readonly admission?: Switch; readonly background?: Switch };
};

export type ValidatingPolicy = WithSpec<
  Omit<ValidatingAdmissionPolicySpec, 'paramKind'> & Coverage & { readonly validationActions?: readonly string[] }
>;

export type MutatingPolicy = WithSpec<Coverage>;

export type PolicyException = WithSpec<{
  readonly policyRefs?: readonly { readonly name?: string; readonly kind?: string }[];
  readonly matchConditions?: readonly MatchCondition[];
  readonly images?: readonly string[];
  readonly allowedValues?: readonly string[];
  readonly expiresAt?: string;
}>;

export const POLICIES_GROUP = 'policies.kyverno.io';

type Keys<Kind extends string> = `${typeof POLICIES_GROUP}/${'v1' | 'v1beta1' | 'v1alpha1'}/${Kind}`;
type PolicyKeys<Kind extends string> = Keys<Kind | `Namespaced${Kind}`>;

function keysOf<Kind extends string>(kind: Kind): Keys<Kind>[] {
  const later: Keys<Kind>[] = [`${POLICIES_GROUP}/v1/${kind}`, `${POLICIES_GROUP}/v1beta1/${kind}`];
  return kind.startsWith('Namespaced') ? later : [...later, `${POLICIES_GROUP}/v1alpha1/${kind}`];
}

function policyKeysOf<Kind extends string>(kind: Kind): PolicyKeys<Kind>[] {
  return [...keysOf(kind), ...keysOf(`Namespaced${kind}` as const)];
}

export const VALIDATING_POLICIES: readonly PolicyKeys<'ValidatingPolicy'>[] = policyKeysOf('ValidatingPolicy');
const IMAGE_POLICIES: readonly string[] = policyKeysOf('ImageValidatingPolicy');
const MUTATING_POLICIES: readonly string[] = policyKeysOf('MutatingPolicy');
const EXCEPTIONS: readonly string[] = keysOf('PolicyException');
/** No rule reads these. They are listed so that none is taken for a slip of another kind. */
const OTHERS: readonly string[] = ['GeneratingPolicy', 'DeletingPolicy'].flatMap(policyKeysOf);
const JUDGING: ReadonlySet<string> = new Set([...VALIDATING_POLICIES, ...IMAGE_POLICIES]);

export type KyvernoTypes = Record<PolicyKeys<'ValidatingPolicy'>, ValidatingPolicy>;

/** A ValidatingPolicy or an ImageValidatingPolicy, namespaced or not. */
export function isKyvernoPolicy(id: KindId): boolean {
  return JUDGING.has(kindKey(id));
}

export function verifiesImages(id: KindId): boolean {
  return IMAGE_POLICIES.includes(kindKey(id));
}

export function isException(object: Field<unknown>): object is Field<PolicyException> {
  return object.resource.id.kind === 'PolicyException' && EXCEPTIONS.includes(kindKey(object.resource.id));
}

/** Its other modes judge JSON payloads and HTTP requests. */
export function isForObjects({ evaluation }: Coverage = {}): boolean {
  return (evaluation?.mode || 'Kubernetes') === 'Kubernetes';
}

function kindsOf(keys: readonly string[], type: string): [string, EcosystemKind][] {
  return keys.map((key) => [key, partly(type, /\/(?:Namespaced|PolicyException)/.test(key))]);
}

const COVERAGE: TypeEntry = {
  matchConstraints: 'admissionregistration-v1.MatchResources',
  autogen: 'kyverno.Autogen',
  evaluation: 'kyverno.Evaluation',
};

export const kyverno: Ecosystem = {
  kinds: Object.fromEntries([
    ...kindsOf([...JUDGING], 'kyverno.ValidatingPolicy'),
    ...kindsOf(MUTATING_POLICIES, 'kyverno.MutatingPolicy'),
    ...kindsOf(EXCEPTIONS, 'kyverno.PolicyException'),
    ...kindsOf(OTHERS, 'kyverno.Policy'),
  ]),
  types: {
    'kyverno.Policy': withSpec('any'),
    'kyverno.MutatingPolicy': withSpec('kyverno.MutatingPolicySpec'),
    'kyverno.MutatingPolicySpec': COVERAGE,
    'kyverno.ValidatingPolicy': withSpec('kyverno.ValidatingPolicySpec'),
    'kyverno.ValidatingPolicySpec': {
      ...COVERAGE,
      matchConditions: '[]admissionregistration-v1.MatchCondition',
      variables: '[]admissionregistration-v1.Variable',
      validations: '[]admissionregistration-v1.Validation',
      auditAnnotations: '[]admissionregistration-v1.AuditAnnotation',
      failurePolicy: 'string',
      validationActions: '[]string',
    },
    'kyverno.Autogen': { podControllers: 'kyverno.PodControllers', validatingAdmissionPolicy: 'kyverno.Switch' },
    'kyverno.PodControllers': { controllers: '[]string' },
    'kyverno.Evaluation': { mode: 'string', admission: 'kyverno.Switch', background: 'kyverno.Switch' },
    'kyverno.Switch': { enabled: 'boolean' },
    'kyverno.PolicyException': withSpec('kyverno.PolicyExceptionSpec'),
    'kyverno.PolicyExceptionSpec': {
      policyRefs: '[]kyverno.PolicyRef',
      matchConditions: '[]admissionregistration-v1.MatchCondition',
      images: '[]string',
      allowedValues: '[]string',
      expiresAt: 'string',
    },
    'kyverno.PolicyRef': { name: 'string', kind: 'string' },
  },
};
