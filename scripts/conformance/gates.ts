import { gatesOnIn } from '../../src/kube/features.ts';
import { parseMinor } from '../../src/kube/versions.ts';
import type { FeatureGates } from '../../src/model/server.ts';
import { resolveWithoutConfig } from '../../src/run/options/options.ts';
import type { ClusterOptions } from '../cluster/cluster.ts';
import type { Plan } from './round.ts';

/** From the text of `--feature-gates`, or from a later release whose defaults the server is to have. */
export function gatesFrom(text: string, minor: number): FeatureGates {
  const later = parseMinor(text);
  if (later === undefined) return resolveWithoutConfig({ 'feature-gates': text }).featureGates;
  return Object.fromEntries(gatesOnIn(later, minor).map((feature) => [feature, true]));
}

export function describeGates({ featureGates = {} }: Plan): string {
  return Object.entries(featureGates)
    .map((pair) => pair.join('='))
    .join();
}

export function serverFor(plan: Plan): ClusterOptions {
  const gates = describeGates(plan);
  return { release: plan.release, flags: gates ? [`--feature-gates=${gates}`] : [] };
}
