import type { Finding } from '../../../../model/finding.ts';
import { remembered } from '../../../../model/maps.ts';
import { quote } from '../../../../model/wording.ts';
import type { HelmUnit } from '../../../unit.ts';
import type { ChartFile } from '../chart-file.ts';
import type { ChartTree } from '../tree.ts';
import { type SecretValues, secretValuesOf, withoutSecretValues } from './secret-values.ts';

/** What Helm was given when it failed. */
export interface Scene {
  readonly unit: HelmUnit;
  readonly tree: ChartTree;
  /** The unit's values files. */
  readonly values: readonly ChartFile[];
}

export const MISSING_VALUE = 'render/helm-missing-value';
const LONGEST_MESSAGE = 400;

const secretValues = new WeakMap<Scene, SecretValues>();

export function hasOwnValues({ values, set = {} }: HelmUnit): boolean {
  return values.length > 0 || Object.keys(set).length > 0;
}

export function missingValue(at: Finding['at'], what: string, { directory }: HelmUnit): Finding {
  return {
    rule: MISSING_VALUE,
    reason: 'required',
    message: `the chart was not checked, because its default values are not enough: ${what}`,
    help: `Put values in ci/test-values.yaml in the chart, or list a target with chart: ${quote(directory)} and its values in the config file.`,
    at,
  };
}

/** Helm's words on one line, without the values that they quote and that may be secret. */
export function inPublic(said: string, scene: Scene): string {
  const secrets = remembered(secretValues, scene, () => secretValuesOf(scene.tree, scene.values, scene.unit.set));
  const line = withoutSecretValues(said, secrets).replace(/\s+/g, ' ').trim().replace(/\.$/, '');
  return line.length > LONGEST_MESSAGE ? `${line.slice(0, LONGEST_MESSAGE).toWellFormed()}…` : line;
}
