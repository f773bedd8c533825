import type { ArgoCluster } from '../../kube/deployers.ts';
import type { Labels } from '../../kube/label-selector.ts';
import { quote } from '../../model/wording.ts';
import { listOfMaps, optionalSetting, requiredSetting, text, type ValueType } from './value-types.ts';

const textMap: ValueType<Labels> = {
  arity: 'one',
  schema: { type: 'object', additionalProperties: text.schema },
  read: (setting) => Object.fromEntries(setting.keys().map((key) => [key, text.read(setting.at(key))])),
};

const KEYS = {
  name: { description: 'Its name in Argo CD.', ...text.schema },
  server: { description: 'The URL of its API server, which is never contacted.', ...text.schema },
  project: { description: 'The project that it is scoped to.', ...text.schema },
  labels: { description: 'The labels of its Secret.', ...textMap.schema },
  annotations: { description: 'The annotations of its Secret.', ...textMap.schema },
};

export const clusterList: ValueType<readonly ArgoCluster[]> = {
  arity: 'many',
  schema: listOfMaps(KEYS, { required: ['name', 'server'] }),
  read(setting): ArgoCluster[] {
    const taken = new Set<string>();
    return setting.items().map((item) => {
      item.allowKeys(Object.keys(KEYS));
      const name = requiredSetting(item, 'name', text);
      if (taken.has(name)) item.at('name').reject(`two clusters are named ${quote(name)}`);
      taken.add(name);
      return {
        name,
        server: requiredSetting(item, 'server', text),
        project: optionalSetting(item, 'project', text) ?? '',
        labels: optionalSetting(item, 'labels', textMap) ?? {},
        annotations: optionalSetting(item, 'annotations', textMap) ?? {},
      };
    });
  },
};
