import type { Rule } from '../../../model/rule.ts';
import { invalidVolumeAttachment } from './attachment.ts';
import { invalidVolumeClaim } from './claim.ts';
import { invalidStorageClass, invalidVolumeAttributesClass } from './classes.ts';
import { invalidCsiDriver, invalidCsiNode, invalidCsiStorageCapacity } from './csi.ts';
import { invalidPersistentVolume } from './persistent-volume.ts';

export const storageRules: readonly Rule[] = [
  invalidPersistentVolume,
  invalidVolumeClaim,
  invalidStorageClass,
  invalidVolumeAttributesClass,
  invalidVolumeAttachment,
  invalidCsiDriver,
  invalidCsiNode,
  invalidCsiStorageCapacity,
];
