import { firstReleaseWith, isFeatureOn } from '../../../../kube/features.ts';
import type {
  Container,
  EnvFromSource,
  EnvVar,
  EnvVarSource,
  FileKeySelector,
} from '../../../../kube/generated/core-v1.ts';
import { asPrefix, dataKey, dnsSubdomain, type Format, wordFault } from '../../../../kube/names.ts';
import { nodePath } from '../../../../kube/storage-names.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkExactlyOne } from '../../../checks/choices.ts';
import { checkOptionalFormat, checkRequiredFormat } from '../../../checks/strings.ts';
import { checkFieldRef, checkResourceFieldRef } from '../downward-api.ts';

const SOURCES = ['fieldRef', 'resourceFieldRef', 'configMapKeyRef', 'secretKeyRef'] as const;
const UNLIMITED = Number.POSITIVE_INFINITY;

const relaxedName: Format = {
  help: 'Use printable ASCII characters other than "=".',
  faultOf: (text) => wordFault(text, { longest: UNLIMITED, outside: /[^ -<>-~]/u }),
};

const strictName: Format = {
  help: `Use letters, digits, "-", "_" and ".", and do not start with a digit. Kubernetes 1.${firstReleaseWith('RelaxedEnvironmentVariableValidation')} allows all of printable ASCII but "=".`,
  faultOf(text): string | undefined {
    if (text === '.' || text.startsWith('..')) return dataKey.faultOf(text);
    return wordFault(text, { longest: UNLIMITED, outside: /[^\w.-]/u, first: /\D/ });
  },
};

/** The server checks these names as if more were to follow. */
const sourceName: Format = { help: dnsSubdomain.help, faultOf: (text) => dnsSubdomain.faultOf(asPrefix(text)) };

export function checkEnvironment(container: Field<Container>, context: Context): void {
  const nameFormat = isFeatureOn('RelaxedEnvironmentVariableValidation', context.minor) ? relaxedName : strictName;
  for (const variable of container.at('env').items()) {
    checkRequiredFormat(variable.at('name'), nameFormat, context, 'variable name');
    if (variable.value?.valueFrom) checkValueFrom(variable, context);
  }
  for (const source of container.at('envFrom').items()) {
    checkOptionalFormat(source.at('prefix'), nameFormat, context);
    checkWholeSource(source, context);
  }
}

function checkValueFrom(variable: Field<EnvVar>, context: Context): void {
  const source = variable.at('valueFrom');
  if (variable.value?.value) {
    context.report.forbidden(source, 'valueFrom cannot be set together with value', 'Keep only one of them.', {
      field: variable.at('value'),
      message: 'value is set here',
    });
  } else {
    checkSource(source, context);
  }
}

function checkSource(source: Field<EnvVarSource>, context: Context): void {
  const file = source.at('fileKeyRef');
  checkExactlyOne(source, file.isSet ? [...SOURCES, 'fileKeyRef'] : SOURCES, context);
  if (file.isSet) checkFileKey(file, context);
  checkFieldRef(source.at('fieldRef'), 'env', context);
  checkResourceFieldRef(source.at('resourceFieldRef'), 'env', context);
  for (const ref of [source.at('configMapKeyRef'), source.at('secretKeyRef')]) {
    if (!ref.isSet) continue;
    checkRequiredFormat(ref.at('name'), dnsSubdomain, context);
    checkRequiredFormat(ref.at('key'), dataKey, context);
  }
}

function checkFileKey(file: Field<FileKeySelector>, context: Context): void {
  checkRequiredFormat(file.at('key'), relaxedName, context);
  checkRequiredFormat(file.at('path'), nodePath, context);
}

function checkWholeSource(source: Field<EnvFromSource>, context: Context): void {
  checkExactlyOne(source, ['configMapRef', 'secretRef'], context);
  for (const ref of [source.at('configMapRef'), source.at('secretRef')]) {
    if (ref.isSet) checkRequiredFormat(ref.at('name'), sourceName, context);
  }
}
