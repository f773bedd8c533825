import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { duplicatePath } from './duplicate-path.ts';
import { movedPath } from './moved-path.ts';

export const ingressRules: readonly ClusterRule[] = [duplicatePath, movedPath];
