import type { TopologySelectorTerm } from '../../../kube/generated/core-v1.ts';
import type { StorageClass, VolumeAttributesClass } from '../../../kube/generated/storage-v1.ts';
import { qualifiedName } from '../../../kube/names.ts';
import { provisionerName } from '../../../kube/storage-names.ts';
import { byteLength } from '../../../kube/text.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import type { StringMap } from '../../checks/labels.ts';
import { checkMaxItems, checkUnique, repeats } from '../../checks/lists.ts';
import { checkEnum, checkFormat, checkRequired, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

const MOST_PARAMETERS = 512;
const PARAMETERS_BYTE_LIMIT = 256 * 1024;

export const invalidStorageClass: Rule<StorageClass> = defineRule<StorageClass>({
  id: 'builtin/invalid-storage-class',
  severity: 'error',
  summary: 'A StorageClass that the API server would refuse.',
  details: `A StorageClass needs a \`provisioner\`. Its \`reclaimPolicy\` is \`Delete\` or \`Retain\`, and its \`allowedTopologies\` repeat no
term, key or value. What the \`parameters\` mean is up to the driver, so only their number and size are checked.`,
  upstream: 'kubernetes: pkg/apis/storage/validation, ValidateStorageClass',
  on: kind('storage.k8s.io/v1/StorageClass'),
  check(storageClass, context): void {
    checkDriver(storageClass.at('provisioner'), context);
    checkParameters(storageClass.at('parameters'), context);
    checkEnum(storageClass.at('reclaimPolicy'), ['', 'Delete', 'Retain'], context);
    checkEnum(storageClass.at('volumeBindingMode'), ['Immediate', 'WaitForFirstConsumer'], context);
    checkTopologies(storageClass.at('allowedTopologies').items(), context);
  },
});

export const invalidVolumeAttributesClass: Rule<VolumeAttributesClass> = defineRule<VolumeAttributesClass>({
  id: 'builtin/invalid-volume-attributes-class',
  severity: 'error',
  summary: 'A VolumeAttributesClass that the API server would refuse.',
  details: `A VolumeAttributesClass needs a \`driverName\` and at least one parameter. What the \`parameters\` mean is up to the driver,
so only their number and size are checked.`,
  upstream: 'kubernetes: pkg/apis/storage/validation, ValidateVolumeAttributesClass',
  on: kind(
    'storage.k8s.io/v1/VolumeAttributesClass',
    'storage.k8s.io/v1beta1/VolumeAttributesClass',
    'storage.k8s.io/v1alpha1/VolumeAttributesClass',
  ),
  check(attributesClass, context): void {
    const parameters = attributesClass.at('parameters');
    checkDriver(attributesClass.at('driverName'), context);
    checkParameters(parameters, context);
    if (parameters.entries().length > 0) return;
    context.report.required(parameters, 'the class has no parameters', 'Set at least one that the driver knows.');
  },
});

function checkDriver(name: Field<string>, context: Context): void {
  checkRequired(name, context, provisionerName.help);
  checkFormat(name, provisionerName, context);
}

function checkParameters(parameters: Field<StringMap>, context: Context): void {
  checkMaxItems(parameters, MOST_PARAMETERS, context);
  let bytes = 0;
  for (const parameter of parameters.entries()) {
    if (parameter.key === '')
      context.report.invalid(parameter.asKey(), 'a parameter has no name', 'Name or remove it.');
    bytes += byteLength(parameter.key) + byteLength(parameter.value ?? '');
  }
  if (bytes <= PARAMETERS_BYTE_LIMIT) return;
  const message = `parameters take ${bytes} bytes, and the limit is ${PARAMETERS_BYTE_LIMIT}`;
  context.report.tooLong(parameters, message, 'Shorten or remove some.');
}

function checkTopologies(terms: readonly Field<TopologySelectorTerm>[], context: Context): void {
  for (const term of terms) checkTopologyTerm(term, context);
  for (const [repeat, first] of repeats(terms, meaningOf)) {
    context.report.duplicate(
      repeat.at('matchLabelExpressions'),
      `${repeat.label} selects the same nodes as ${first.label}`,
      'Change or remove one of the two.',
      { field: first, message: 'first used here' },
    );
  }
}

function checkTopologyTerm(term: Field<TopologySelectorTerm>, context: Context): void {
  // The server compares each term with those before it and with blanks, so it takes an empty one for a repeat.
  checkRequired(term.at('matchLabelExpressions'), context, 'List the labels to select, or remove the term.');
  const requirements = term.at('matchLabelExpressions').items();
  for (const requirement of requirements) {
    const values = requirement.at('values');
    checkRequiredFormat(requirement.at('key'), qualifiedName, context);
    checkRequired(values, context, 'List the values that the label may have.');
    for (const [repeat, first] of repeats(values.items(), ({ value }) => value)) {
      const related = { field: first, message: 'first used here' };
      context.report.duplicate(repeat, `${named(repeat, 'value')} is listed twice`, 'Remove one of the two.', related);
    }
  }
  checkUnique(
    requirements.map((requirement) => requirement.at('key')),
    context,
  );
}

/** Equal for terms that differ only in the order of their keys and values. */
function meaningOf(term: Field<TopologySelectorTerm>): string {
  const requirements = term.value?.matchLabelExpressions ?? [];
  return requirements
    .map(({ key, values = [] }) => JSON.stringify([key, values.toSorted()]))
    .sort()
    .join();
}
