import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { workspace } from '../../support/workspace.ts';

export const deployment = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - {name: web, image: nginx}
`;

export const patchFor = (name) =>
  `apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: ${name}\nspec:\n  replicas: 2\n`;

export const base = { 'base/kustomization.yaml': 'resources:\n  - web.yaml\n', 'base/web.yaml': deployment };

export function withLinks(files, links) {
  const directory = workspace(files);
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(directory, link));
  return directory;
}
