import type { DefaultsTable } from './table.ts';

export const schedulingDefaults: DefaultsTable = {
  'scheduling.k8s.io/v1/PriorityClass'(priorityClass): void {
    priorityClass.preemptionPolicy ??= 'PreemptLowerPriority';
  },
};
