import type { HostPathVolumeSource } from '../../../../kube/generated/core-v1.ts';
import { nodePath } from '../../../../kube/storage-names.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkEnum, checkFormat, checkRequired } from '../../../checks/strings.ts';

const HOST_PATH_TYPES = [
  '',
  'Directory',
  'DirectoryOrCreate',
  'File',
  'FileOrCreate',
  'Socket',
  'CharDevice',
  'BlockDevice',
];

export function checkHostPath(source: Field<HostPathVolumeSource>, context: Context): void {
  checkNodePath(source.at('path'), context);
  checkEnum(source.at('type'), HOST_PATH_TYPES, context);
}

export function checkNodePath(path: Field<string>, context: Context): void {
  checkRequired(path, context, 'Set it to a path on the node, as in "/mnt/data".');
  checkFormat(path, nodePath, context);
}
