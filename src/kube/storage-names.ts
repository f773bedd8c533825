import type { Resource } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { annotationOf } from './annotations.ts';
import { dnsSubdomain, type Format, qualifiedName, relativePath } from './names.ts';

const DRIVER_NAME_LIMIT = 63;

export const csiDriverName: Format = {
  help: 'Use at most 63 letters, digits, "-" and ".", with a letter or digit at each end, as in "ebs.csi.aws.com".',
  faultOf(text): string | undefined {
    if (text.length <= DRIVER_NAME_LIMIT) return dnsSubdomain.faultOf(text.toLowerCase());
    return `is ${text.length} characters long, and the limit is ${DRIVER_NAME_LIMIT}`;
  },
};

export const provisionerName: Format = {
  help: 'Use the name of a driver, as in "ebs.csi.aws.com" or "example.com/nfs".',
  faultOf: (text) => qualifiedName.faultOf(text.toLowerCase()),
};

/** A path on a node, which may be absolute or relative. */
export const nodePath: Format = {
  help: 'Write the path without "..".',
  faultOf: (text) => (text.split('/').includes('..') ? 'contains ".."' : undefined),
};

/** Where the kubelet writes a file in a volume. It keeps names that start with ".." for itself. */
export const volumeFilePath: Format = {
  help: 'Use a path relative to where the volume is mounted, without "..", as in "conf/app.yaml".',
  faultOf: (text) => relativePath.faultOf(text) ?? (text.startsWith('..') ? 'starts with ".."' : undefined),
};

/** The server does not tie this pattern to the start of the name. */
const IQN = /iqn\.\d{4}-\d{2}\.[A-Za-z\d.-]{1,253}:./;
const NOT_IN_IQN = /[,;*&$|\t\n\f\r ]/;
const EUI_OR_NAA = /^(eui.[A-Za-z\d]{16}|naa.[A-Za-z\d]{32})$/u;

export const iscsiName: Format = {
  help: 'Write it as in "iqn.2024-01.com.example:disk", or as "eui." and 16 hex digits, or "naa." and 32.',
  faultOf(text): string | undefined {
    const stray = NOT_IN_IQN.exec(text)?.[0];
    if (EUI_OR_NAA.test(text)) return undefined;
    if (stray) return `contains ${quote(stray)}`;
    return text.startsWith('iqn') && IQN.test(text) ? undefined : 'is not an iSCSI name';
  },
};

export const MOUNT_OPTIONS_ANNOTATION = 'volume.beta.kubernetes.io/mount-options';
export const STORAGE_CLASS_ANNOTATION = 'volume.beta.kubernetes.io/storage-class';

export function isDefaultStorageClass(resource: Resource): boolean {
  return ['', 'beta.'].some(
    (stage) => annotationOf(resource, `storageclass.${stage}kubernetes.io/is-default-class`) === 'true',
  );
}
