import type { CustomResourceSubresourceScale } from '../../kube/generated/apiextensions-v1.ts';
import { isJsonObject } from '../../model/json.ts';
import { memberOf, type Node } from './node.ts';
import { isInt64 } from './scalars.ts';
import { invalidValue, subjectOf, type Violation } from './violation.ts';

const MOST_REPLICAS = 2 ** 31 - 1;

/** The fields that the scale subresource reads must fit it, whatever their schemas allow. */
export function scaleViolations(root: Node, scale: CustomResourceSubresourceScale = {}): Violation[] {
  const count = `a whole number from 0 to ${MOST_REPLICAS}`;
  return [
    ...violationsAt(root, scale.specReplicasPath, count, isReplicaCount),
    ...violationsAt(root, scale.statusReplicasPath, count, isReplicaCount),
    ...violationsAt(root, scale.labelSelectorPath, 'a string', ({ value }) => typeof value === 'string'),
  ];
}

function violationsAt(
  root: Node,
  path: string | undefined,
  wanted: string,
  fits: (node: Node) => boolean,
): Violation[] {
  if (!path) return [];
  let node = root;
  for (const key of path.replace(/^\./, '').split('.')) {
    if (node.value === null) return [];
    if (!isJsonObject(node.value)) return [misfit(node, 'a map')];
    if (!Object.hasOwn(node.value, key)) return [];
    node = memberOf(node, key);
  }
  return fits(node) ? [] : [misfit(node, wanted)];
}

function isReplicaCount({ value }: Node): boolean {
  return typeof value === 'number' && isInt64(value) && value >= 0 && value <= MOST_REPLICAS;
}

function misfit(node: Node, wanted: string): Violation {
  const message = `${subjectOf(node)} does not fit the scale subresource, which reads it`;
  return invalidValue(node, 'invalid', message, `Write ${wanted}.`);
}
