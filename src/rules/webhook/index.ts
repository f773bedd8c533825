import type { ClusterRule } from '../../kube/cluster-objects.ts';
import type { TargetRule } from '../../model/neighbours.ts';
import { backendNotReady } from './backend-not-ready.ts';
import { blocksKubeSystem } from './blocks-kube-system.ts';
import { blocksOwnBackend } from './blocks-own-backend.ts';
import { matchesEverything } from './matches-everything.ts';
import { missingPort, missingService } from './service.ts';

export const webhookTargetRules: readonly TargetRule[] = [matchesEverything, backendNotReady];

export const webhookRules: readonly ClusterRule[] = [blocksOwnBackend, blocksKubeSystem, missingService, missingPort];
