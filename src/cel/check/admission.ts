import { checkExpression } from './expression.ts';
import type { CompileFault } from './fault.ts';
import type { Scope } from './scope.ts';
import { NEWEST_KNOWN } from './signatures.ts';
import { BOOL, DYN, INT, NULL, objectOf, STRING, type Type, typeNamed } from './types.ts';

const RESULTS = {
  variable: [],
  matchCondition: [BOOL],
  validation: [BOOL],
  message: [STRING],
  auditAnnotation: [STRING, NULL],
  applyConfiguration: [typeNamed('Object')],
  jsonPatch: [typeNamed('list', typeNamed('JSONPatch'))],
} satisfies Record<string, readonly Type[]>;

export interface AdmissionExpression {
  readonly role: keyof typeof RESULTS;
  readonly text: string;
  /** The name of the variable that it defines. */
  readonly defines?: string;
}

const TIMESTAMP = typeNamed('timestamp');
const STRINGS = typeNamed('list', STRING);
const STRING_MAP = typeNamed('map', STRING, STRING);
const KIND = objectOf('GroupVersionKind', strings('group version kind'));
const RESOURCE = objectOf('GroupVersionResource', strings('group version resource'));

const REQUEST = objectOf('AdmissionRequest', {
  ...strings('name namespace operation subResource requestSubResource'),
  kind: KIND,
  requestKind: KIND,
  resource: RESOURCE,
  requestResource: RESOURCE,
  userInfo: objectOf('UserInfo', {
    ...strings('username uid'),
    groups: STRINGS,
    extra: typeNamed('map', STRING, STRINGS),
  }),
  dryRun: BOOL,
  options: DYN,
});

const CONDITION = objectOf('NamespaceCondition', {
  ...strings('type status reason message'),
  lastTransitionTime: TIMESTAMP,
});

const NAMESPACE = objectOf('Namespace', {
  metadata: objectOf('NamespaceMetadata', {
    ...strings('name generateName namespace UID resourceVersion'),
    labels: STRING_MAP,
    annotations: STRING_MAP,
    finalizers: STRINGS,
    generation: INT,
    creationTimestamp: TIMESTAMP,
    deletionTimestamp: TIMESTAMP,
    deletionGracePeriodSeconds: INT,
  }),
  spec: objectOf('NamespaceSpec', { finalizers: STRINGS }),
  status: objectOf('NamespaceStatus', { phase: STRING, conditions: typeNamed('list', CONDITION) }),
});

const ARRIVAL: Readonly<Record<string, Type>> = {
  object: DYN,
  oldObject: DYN,
  request: REQUEST,
  namespaceObject: NAMESPACE,
};

const WITHHELD: ReadonlyMap<string, string> = new Map([
  ['params', 'Only a policy with a paramKind has params: set spec.paramKind.'],
  ['variables', 'Define it in spec.variables. A match condition cannot use variables: write the expression out.'],
  ['authorizer', 'A messageExpression cannot use the authorizer.'],
]);

const NOT_IN_KYVERNO: ReadonlyMap<string, string> = new Map([
  ...WITHHELD,
  ['params', 'A ValidatingPolicy has no params: define the value in spec.variables.'],
]);

const VARIABLE_USE = /\bvariables\s*\.[\s?]*(\w+)/g;

/** The types that a variable keeps. Any other becomes `dyn`. */
const KEPT_TYPES: ReadonlySet<string> = new Set(
  'bool int uint double string bytes null duration timestamp list map'.split(' '),
);

/** The fault of each expression of one webhook or policy, if it has one. Variables must come first, in their order. */
export function admissionFaults(
  expressions: readonly AdmissionExpression[],
  hasParams: boolean,
  minor: number,
): (CompileFault | undefined)[] {
  const hasVariables = expressions.some(({ role }) => role === 'variable');
  return faultsIn(expressions, variableType, (role, composed) => {
    const isPatch = role === 'applyConfiguration' || role === 'jsonPatch';
    const variables = new Map(Object.entries(ARRIVAL));
    if (hasParams) variables.set('params', DYN);
    if (role !== 'matchCondition' && (hasVariables || isPatch)) variables.set('variables', composed);
    if (role !== 'message') {
      variables
        .set('authorizer', typeNamed('Authorizer'))
        .set('authorizer.requestResource', typeNamed('ResourceCheck'));
    }
    return { minor, variables, withheld: WITHHELD, isPatch };
  });
}

/** The same for a policy of Kyverno's. Its releases differ on `orValue`, and a fault counts only if it is one in all. */
export function kyvernoFaults(expressions: readonly AdmissionExpression[]): (CompileFault | undefined)[] {
  const request = objectOf(REQUEST.name, { ...Object.fromEntries(REQUEST.fields ?? []), object: DYN, oldObject: DYN });
  const exceptions = objectOf('Exception', { allowedImages: STRINGS, allowedValues: STRINGS });
  const [older = [], newer = []] = [false, true].map((isOrValueUntyped) =>
    faultsIn(
      expressions,
      (type) => type,
      (role, composed) => {
        const variables = new Map(Object.entries({ ...ARRIVAL, request, exceptions }));
        if (role !== 'matchCondition') variables.set('variables', composed);
        // In a release that is newer than we know, no function is a fault.
        return {
          minor: NEWEST_KNOWN + 1,
          variables,
          withheld: NOT_IN_KYVERNO,
          hasOtherLibraries: true,
          isOrValueUntyped,
        };
      },
    ),
  );
  return older.map((fault, index) => newer[index] && fault);
}

function faultsIn(
  expressions: readonly AdmissionExpression[],
  typeAsVariable: (type: Type) => Type,
  scopeFor: (role: AdmissionExpression['role'], composed: Type) => Scope,
): (CompileFault | undefined)[] {
  const defined = new Map<string, Type>();
  const composed: Type = { name: 'variables', params: [], fields: defined };
  // What uses a variable of unknown type is not judged: its faults might only follow.
  const doubtful = new Set<string | undefined>();
  return expressions.map(({ role, text, defines }) => {
    const isDoubtful = [...text.matchAll(VARIABLE_USE)].some(([, name]) => doubtful.has(name));
    const outcome = text && !isDoubtful ? checkExpression(text, scopeFor(role, composed), RESULTS[role]) : undefined;
    if (!outcome || 'problem' in outcome) doubtful.add(defines);
    if (defines !== undefined) defined.set(defines, outcome && 'type' in outcome ? typeAsVariable(outcome.type) : DYN);
    return outcome && 'problem' in outcome ? outcome : undefined;
  });
}

function variableType({ name, params }: Type): Type {
  return KEPT_TYPES.has(name) ? typeNamed(name, ...params.map(variableType)) : DYN;
}

function strings(names: string): Record<string, Type> {
  return Object.fromEntries(names.split(' ').map((name) => [name, STRING]));
}
