import type { Rule } from '../../../model/rule.ts';
import { ambiguousAddress, invalidAddress } from './addresses.ts';
import { implausibleAmount } from './amounts.ts';
import { deprecatedAnnotation } from './annotations.ts';
import { unusableCaBundle } from './ca-bundle.ts';
import { priorityWithoutClass, unusualNodePort } from './cluster-defaults.ts';
import { deprecatedField } from './deprecated-fields.ts';
import { duplicateEntry } from './duplicate-entries.ts';
import { erasedOnReapply } from './erased-fields.ts';
import { exportedMetadata } from './exported.ts';
import { unknownFormat } from './formats.ts';
import { fractionalBytes } from './fractional-bytes.ts';
import { unusableImage } from './images.ts';
import { ineffectiveField } from './ineffective-fields.ts';
import { unusableDaemonSetName, unusableJobTemplate } from './made-objects.ts';
import { discouragedName } from './names.ts';
import { deprecatedNodeLabel } from './node-labels.ts';
import { unschedulablePod } from './placement.ts';
import { conflictingPorts, unknownPortName } from './ports.ts';
import { nearStorageLimit, objectTooLarge, tooLargeToApply } from './size.ts';
import { unusableTlsSecret } from './tls-secret.ts';
import { unstartablePod } from './unstartable.ts';
import { overlappingPaths } from './volume-paths.ts';

/** What the server accepts, though it warns of it or something fails later. Two are errors beyond a limit or a release. */
export const warningRules: readonly Rule[] = [
  deprecatedAnnotation,
  deprecatedField,
  deprecatedNodeLabel,
  ineffectiveField,
  fractionalBytes,
  implausibleAmount,
  unusableImage,
  unstartablePod,
  unschedulablePod,
  unusableDaemonSetName,
  unusableJobTemplate,
  ambiguousAddress,
  invalidAddress,
  discouragedName,
  duplicateEntry,
  conflictingPorts,
  unknownPortName,
  unusualNodePort,
  priorityWithoutClass,
  overlappingPaths,
  unusableTlsSecret,
  unusableCaBundle,
  unknownFormat,
  exportedMetadata,
  erasedOnReapply,
  tooLargeToApply,
  nearStorageLimit,
  objectTooLarge,
];
