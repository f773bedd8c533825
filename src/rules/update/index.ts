import type { UpdateRule } from '../../model/change.ts';

export const storedObjectRules: readonly UpdateRule[] = [];
