import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import tar from 'tar-stream';
import { serve } from '../../support/web.ts';

/** An archive of exactly these files. */
export async function archiveOf(files) {
  const pack = tar.pack();
  for (const [name, content] of Object.entries(files)) pack.entry({ name }, content);
  pack.finalize();
  return gzipSync(await buffer(pack));
}

/** A Helm repository on loopback that has the chart `db` in version 1.0.0. */
export async function repositoryOf(files) {
  const archive = await archiveOf(files);
  const entries = { db: [{ name: 'db', version: '1.0.0', apiVersion: 'v2', urls: ['db-1.0.0.tgz'] }] };
  return serve(({ url }, response) => {
    if (url === '/db-1.0.0.tgz') return void response.end(archive);
    return url === '/index.yaml' ? JSON.stringify({ apiVersion: 'v1', entries }) : 404;
  });
}

/** The version is on line 14, and `rest` starts on line 16. */
export const release = (url, rest = '', chart = 'db') => `apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: ${chart}, namespace: shop}
spec: {interval: 1h, url: '${url}'}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: ${chart}, namespace: shop}
spec:
  interval: 1h
  chart:
    spec:
      chart: ${chart}
      version: 1.0.0
      sourceRef: {kind: HelmRepository, name: ${chart}}
${rest}`;
