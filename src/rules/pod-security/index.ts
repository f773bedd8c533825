import type { Rule } from '../../model/rule.ts';
import { invalidPodSecurityLabel } from './labels.ts';

/** What the PodSecurity admission plugin refuses. */
export const podSecurityRules: readonly Rule[] = [invalidPodSecurityLabel];
