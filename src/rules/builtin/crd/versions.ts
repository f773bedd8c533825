import type {
  CustomResourceColumnDefinition,
  CustomResourceDefinitionVersion,
  CustomResourceSubresourceScale,
} from '../../../kube/generated/apiextensions-v1.ts';
import { dns1035Label, type Format } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { listOf, quote } from '../../../model/wording.ts';
import { checkUnique } from '../../checks/lists.ts';
import {
  checkByteLength,
  checkEnum,
  checkOptionalFormat,
  checkRequired,
  checkRequiredEnum,
  checkRequiredFormat,
} from '../../checks/strings.ts';
import { checkRootSchema } from './schema/structure.ts';
import { checkSelectableFields, checkSelectableFieldsAgree } from './selectable-fields.ts';

type Version = CustomResourceDefinitionVersion;

const WARNING_BYTE_LIMIT = 256;
const UNPRINTABLE = /[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u;
const COLUMN_TYPES: readonly string[] = ['string', 'integer', 'number', 'boolean', 'date'];
const COLUMN_FORMATS: readonly string[] = [
  'int32',
  'int64',
  'float',
  'double',
  'byte',
  'date',
  'date-time',
  'password',
];

export function checkVersions(versions: Field<readonly Version[]>, context: Context): void {
  if (!checkRequired(versions, context, 'List at least one version, with "storage: true".')) return;
  const all = versions.items();
  for (const version of all) checkVersion(version, context);
  checkUnique(
    all.map((version) => version.at('name')),
    context,
    'version',
  );
  checkStorage(versions, context);
  checkSelectableFieldsAgree(all, context);
}

function checkStorage(versions: Field<readonly Version[]>, { report }: Context): void {
  const flags = versions.items().map((version) => version.at('storage'));
  const [first, ...others] = flags.filter(({ value }) => value);
  if (!first) {
    const related = flags[0] && { field: flags[0], message: 'this one could be' };
    const help = 'Set "storage: true" on exactly one version.';
    report.invalid(
      flags.length === 1 && flags[0] ? flags[0] : versions,
      'no version is the storage version',
      help,
      related,
    );
    return;
  }
  for (const other of others) {
    report.invalid(other, 'only one version can be the storage version', 'Set "storage: false" on all but one.', {
      field: first,
      message: 'this version is already stored',
    });
  }
}

function checkVersion(version: Field<Version>, context: Context): void {
  checkRequiredFormat(version.at('name'), dns1035Label, context, 'version');
  checkDeprecationWarning(version, context);
  for (const column of version.at('additionalPrinterColumns').items()) checkColumn(column, context);
  const subresources = version.at('subresources');
  if (subresources.value?.scale) checkScale(subresources.at('scale'), context);

  const schema = version.at('schema').at('openAPIV3Schema');
  const help =
    'Describe the fields, or accept any with "type: object" and "x-kubernetes-preserve-unknown-fields: true".';
  if (!checkRequired(schema, context, help)) return;
  checkRootSchema(schema, subresources.at('status'), context);
  checkSelectableFields(version.at('selectableFields'), schema, context);
}

function checkDeprecationWarning(version: Field<Version>, context: Context): void {
  const warning = version.at('deprecationWarning');
  if (warning.value === undefined) return;
  if (!version.value?.deprecated) {
    context.report.invalid(
      warning,
      'deprecationWarning is set on a version that is not deprecated',
      'Set "deprecated: true", or remove the warning.',
      { field: version.at('deprecated'), message: 'the version is not deprecated' },
    );
  }
  checkRequired(warning, context, "Write the warning, or remove it to get the server's own.");
  checkByteLength(warning, WARNING_BYTE_LIMIT, context);
  const stray = UNPRINTABLE.exec(warning.value)?.[0];
  if (stray) {
    const help = 'Keep it to printable characters on one line. A block after ">" ends in a line break: use ">-".';
    context.report.invalid(warning, `deprecationWarning contains the unprintable character ${quote(stray)}`, help);
  }
}

function checkColumn(column: Field<CustomResourceColumnDefinition>, context: Context): void {
  checkRequired(column.at('name'), context, 'Give the column a heading.');
  checkRequiredEnum(column.at('type'), COLUMN_TYPES, context);
  if (column.value?.format) checkEnum(column.at('format'), COLUMN_FORMATS, context);
  checkRequiredFormat(column.at('jsonPath'), pathFrom(['.'], '.status.phase'), context);
}

function checkScale(scale: Field<CustomResourceSubresourceScale>, context: Context): void {
  checkRequiredFormat(scale.at('specReplicasPath'), pathFrom(['.spec.'], '.spec.replicas'), context);
  checkRequiredFormat(scale.at('statusReplicasPath'), pathFrom(['.status.'], '.status.replicas'), context);
  checkOptionalFormat(scale.at('labelSelectorPath'), pathFrom(['.spec.', '.status.'], '.status.selector'), context);
}

/** The server looks only at how these paths start. */
function pathFrom(starts: readonly string[], example: string): Format {
  return {
    help: `Write a path such as ${quote(example)}, with no braces and no "$".`,
    faultOf: (text) =>
      starts.some((start) => text.startsWith(start))
        ? undefined
        : `does not start with ${listOf(starts.map(quote), 'or')}`,
  };
}
