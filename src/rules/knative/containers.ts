import { imageReference } from '../../kube/ecosystems/knative/image.ts';
import type { RevisionSpec } from '../../kube/ecosystems/knative/kinds.ts';
import { REVISION_TYPES } from '../../kube/ecosystems/knative/revision.ts';
import type { Container } from '../../kube/generated/core-v1.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { checkExactlyOne } from '../checks/choices.ts';
import { named } from '../checks/describe.ts';
import { checkUnique, repeats } from '../checks/lists.ts';
import { checkEnum, checkRequired, checkRequiredFormat } from '../checks/strings.ts';
import { isServing, isUsed, PROBES } from './revisions.ts';

const RESERVED_VARIABLES: readonly string[] = ['K_SERVICE', 'K_CONFIGURATION', 'K_REVISION'];

export function checkContainers(spec: Field<RevisionSpec>, context: Context): void {
  const containers = spec.at('containers').items();
  const inits = spec.at('initContainers').items();
  for (const container of containers) {
    checkContainer(container, isServing(container, containers), context);
    const variables = container.at('env').items();
    checkUnique(
      variables.map((variable) => variable.at('name')),
      context,
      'the variable',
    );
  }
  for (const container of inits) {
    checkContainer(container, false, context);
    checkInitFields(container, context);
  }
  // Knative does not compare init containers with one another.
  const repeated = new Set(repeats(inits, ({ value }) => value?.name).map(([repeat]) => repeat));
  const compared = [...containers, ...inits.filter((container) => !repeated.has(container))];
  checkUnique(
    compared.map((container) => container.at('name')),
    context,
    'the container name',
  );
}

/** For the parts that the CRD leaves open, where only the webhook refuses a field of Kubernetes. */
export function checkOnlyFields(parent: Field<object>, allowed: readonly string[], { report }: Context): void {
  for (const field of parent.with<Record<string, unknown>>({ ...parent.value }).entries()) {
    if (allowed.includes(field.key) || !isUsed(field)) continue;
    report.forbidden(field.asKey(), `Knative does not allow ${field.key} in ${parent.label}`, 'Remove it.');
  }
}

function checkContainer(container: Field<Container>, serves: boolean, context: Context): void {
  const name = container.at('name');
  if (name.value === 'queue-proxy') {
    context.report.forbidden(name, `${named(name)} is that of Knative's own sidecar`, 'Choose another name.');
  }
  checkRequiredFormat(container.at('image'), imageReference, context);
  checkEnum(container.at('terminationMessagePolicy'), ['', 'File', 'FallbackToLogsOnError'], context);
  for (const variable of container.at('env').items()) checkVariableName(variable.at('name'), serves, context);
  for (const source of container.at('envFrom').items()) checkExactlyOne(source, ['configMapRef', 'secretRef'], context);
}

function checkVariableName(name: Field<string>, serves: boolean, context: Context): void {
  checkRequired(name, context);
  const isPort = serves && name.value === 'PORT';
  if (!isPort && !RESERVED_VARIABLES.includes(name.value ?? '')) return;
  const help = isPort ? 'Remove it, and give the port as containerPort.' : 'Remove it, or choose another name.';
  context.report.forbidden(name, `${named(name, 'the variable')} is for Knative to set`, help);
}

function checkInitFields(container: Field<Container>, context: Context): void {
  const check = (fields: readonly Field<object>[], type: keyof typeof REVISION_TYPES): void => {
    for (const field of fields) checkOnlyFields(field, Object.keys(REVISION_TYPES[type]), context);
  };
  check([container], 'knative.KnativeContainer');
  check([container.at('resources')], 'knative.KnativeResources');
  check([container.at('securityContext')], 'knative.KnativeSecurityContext');
  check(container.at('ports').items(), 'knative.KnativeContainerPort');
  check(container.at('volumeMounts').items(), 'knative.KnativeVolumeMount');
  check(
    container
      .at('env')
      .items()
      .map((variable) => variable.at('valueFrom')),
    'knative.KnativeEnvVarSource',
  );
  for (const probe of PROBES.map((key) => container.at(key))) {
    if (probe.isSet) context.report.forbidden(probe, `an init container cannot have a ${probe.key}`, 'Remove it.');
  }
}
