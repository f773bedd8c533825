import type { TargetRule } from '../../model/neighbours.ts';
import { backendNotReady } from './backend-not-ready.ts';
import { blocksKubeSystem } from './blocks-kube-system.ts';
import { blocksOwnBackend } from './blocks-own-backend.ts';
import { matchesEverything } from './matches-everything.ts';
import { missingPort, missingService } from './service.ts';

export const webhookRules: readonly TargetRule[] = [
  blocksOwnBackend,
  blocksKubeSystem,
  matchesEverything,
  missingService,
  missingPort,
  backendNotReady,
];
