import type { Command } from '../command.ts';
import { bundle } from './bundle.ts';
import { check } from './check.ts';
import { explain } from './explain.ts';
import { rules } from './rules.ts';
import { targets } from './targets.ts';

export const COMMANDS: readonly Command[] = [check, bundle, targets, rules, explain];
