import type { DefaultsTable } from './table.ts';

export const crdDefaults: DefaultsTable = {
  'apiextensions.k8s.io/v1/CustomResourceDefinition'(definition): void {
    definition.spec ??= {};
    const { spec } = definition;
    if (spec.names?.kind) {
      spec.names.singular ||= spec.names.kind.toLowerCase();
      spec.names.listKind ||= `${spec.names.kind}List`;
    }
    spec.conversion ??= { strategy: 'None' };
    const service = spec.conversion.webhook?.clientConfig?.service;
    if (service) service.port ??= 443;
  },
};
