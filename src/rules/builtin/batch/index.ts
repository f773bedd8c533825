import type { Rule } from '../../../model/rule.ts';
import { invalidCronJob, unusableCronJobName } from './cron-job.ts';
import { invalidJob } from './job.ts';

export const batchRules: readonly Rule[] = [invalidJob, invalidCronJob, unusableCronJobName];
