import { decodedLength } from '../../../kube/base64.ts';
import type { ConfigMap } from '../../../kube/generated/core-v1.ts';
import { byteLength } from '../../../kube/text.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { checkUnique } from '../../checks/lists.ts';
import { kind } from '../../selectors.ts';
import { checkEntries } from './entries.ts';

export const invalidConfigMap: Rule<ConfigMap> = defineRule<ConfigMap>({
  id: 'builtin/invalid-config-map',
  severity: 'error',
  summary: 'A ConfigMap that the API server would refuse.',
  details: `A key may become a file's name, so it takes only letters, digits, \`-\`, \`_\` and \`.\`. No key is in both \`data\` and
\`binaryData\`. The values together take at most 1 MiB, with \`binaryData\` counted after decoding.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidateConfigMap',
  on: kind('v1/ConfigMap'),
  check(configMap, context): void {
    const binary = configMap.at('binaryData').entries();
    const text = configMap.at('data').entries();
    const entries = [
      ...binary.map((field) => ({ field, bytes: decodedLength(field.value ?? '') ?? 0 })),
      ...text.map((field) => ({ field, bytes: byteLength(field.value ?? '') })),
    ];
    checkEntries(entries, context);
    const keys = entries.map(({ field }) => field.asKey());
    checkUnique(keys, context);
  },
});
