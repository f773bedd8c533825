import type { UpdateRule } from '../../model/change.ts';
import { builtinUpdateRules } from './builtin/index.ts';

export const storedObjectRules: readonly UpdateRule[] = builtinUpdateRules;
