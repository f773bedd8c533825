import type { TargetRule } from '../../model/neighbours.ts';
import type { RuleInfo } from '../../model/rule.ts';
import { helmNotEnabled, notPermitted, partialManifest, refusedFile } from './applications.ts';
import { ignoredSyncOption } from './sync-options.ts';

export const argoTargetRules: readonly TargetRule[] = [ignoredSyncOption];

/** Their findings come from following an Application. */
export const argoRules: readonly RuleInfo[] = [refusedFile, helmNotEnabled, notPermitted, partialManifest];
