import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { delimiter, dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { chart, template } from '../render/helm/charts.ts';
import { serve } from '../support/web.ts';
import { commitAll, hostIn, workspace, writeFiles } from '../support/workspace.ts';

export const redirect = (response, location) => void response.writeHead(302, { location }).end();
export const needing = (repository, version = '1.0.0') =>
  chart('web', {}, `dependencies:\n  - name: db\n    version: "${version}"\n    repository: ${repository}\n`);
export const indexOf = (url) =>
  `apiVersion: v1\nentries:\n  db:\n  - name: db\n    urls:\n    - ${url}\n    version: 1.0.0\n`;

/** Judges `change` against a commit of `base`, or audits it where there is none. */
export async function judge(base, change, { given = {}, env = {}, program, host } = {}) {
  const directory = workspace(base);
  if (base) commitAll(directory);
  writeFiles(directory, change);
  const PATH = [...(program ? [dirname(program)] : []), process.env.PATH].join(delimiter);
  const full = { ...hostIn(directory, { env: { PATH, ...env } }), ...host };
  return (await run(await resolveOptions({ ...(base && { base: 'HEAD' }), ...given }, full), full)).outcome;
}

/** A server that counts connections, since a TLS handshake makes no request. */
export async function watched(handle = () => 404) {
  const web = await serve(handle);
  const sockets = [];
  web.server.on('connection', (socket) => sockets.push(socket));
  return { ...web, contacts: () => sockets.length };
}

/** The chart `db`, whose one object is named for its version. */
export function packaged(helm, version = '1.0.0') {
  const cwd = workspace(chart('db', { 'templates/a.yaml': template('db-{{ .Chart.Version | replace "+" "-" }}') }));
  execFileSync(helm, ['package', 'db', '--version', version], { cwd, stdio: 'pipe' });
  return readFileSync(join(cwd, `db-${version}.tgz`));
}

/** A proxy that plays every outside host itself, over HTTP and HTTPS. `env` makes the gate use and trust it. */
export async function outside(helm, handle) {
  const made =
    '{{ $ca := genCA "ca" 1 }}{{ $own := genSignedCert "a.example" nil (list "a.example" "b.example") 1 $ca }}' +
    '{{ dict "ca" $ca.Cert "cert" $own.Cert "key" $own.Key | toJson }}';
  outside.keys ??= JSON.parse(
    /\{.*\}/.exec(
      execFileSync(helm, ['template', 'a'], { cwd: workspace(chart('a', { 'templates/a.yaml': made })) }),
    )[0],
  );
  const { ca, cert, key } = outside.keys;
  const proxy = await serve((request, response) =>
    handle(new URL(request.url, `https://${request.headers.host}`), response, request),
  );
  const secure = createServer({ cert, key }, (...exchange) => proxy.server.emit('request', ...exchange));
  await once(secure.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => secure.close().closeAllConnections());
  proxy.server.on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    secure.emit('connection', socket);
  });
  const file = join(workspace({ 'ca.pem': ca }), 'ca.pem');
  return {
    ...proxy,
    env: { HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url, SSL_CERT_FILE: file, GIT_SSL_CAINFO: file },
  };
}

/** Answers as a registry that wants a token, lists one tag on each page, and keeps its blobs on another host. */
export function registry(archives, storage = 'https://b.example') {
  const digestOf = (tag) => `sha256:${createHash('sha256').update(archives[tag]).digest('hex')}`;
  const tags = Object.keys(archives);
  return (url, response, { headers }) => {
    const last = url.pathname.split('/').at(-1);
    if (last === 'token') return url.searchParams.get('scope') === 'repository:team/db:pull' ? '{"token":"t"}' : 400;
    if (url.origin === storage)
      return headers.authorization ? 400 : void response.end(archives[tags.find((tag) => digestOf(tag) === last)]);
    response.setHeader('www-authenticate', 'Bearer realm="https://a.example/token",service="a"');
    if (headers.authorization !== 'Bearer t') return 401;
    if (last.startsWith('sha256:')) return redirect(response, `${storage}/${last}`);
    if (last === 'list') {
      const page = Number(url.searchParams.get('page'));
      if (tags[page + 1]) response.setHeader('link', `<${url.pathname}?page=${page + 1}>; rel="next"`);
      return JSON.stringify({ tags: [tags[page]] });
    }
    const mediaType = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip';
    return archives[last] ? JSON.stringify({ layers: [{ mediaType, digest: digestOf(last) }] }) : 404;
  };
}

/** Answers as a git server with these files at every path. */
export function gitServer(files) {
  const repository = workspace(files);
  commitAll(repository);
  return (request, response) => {
    const isGreeting = request.url.includes('/info/refs');
    if (!isGreeting && request.method === 'GET') return request.url.includes('.git') ? 404 : '<html>kind: page</html>';
    response.setHeader('content-type', `application/x-git-upload-pack-${isGreeting ? 'advertisement' : 'result'}`);
    if (isGreeting) response.write('001e# service=git-upload-pack\n0000');
    const git = spawn('git', [
      'upload-pack',
      '--stateless-rpc',
      ...(isGreeting ? ['--advertise-refs'] : []),
      repository,
    ]);
    request.pipe(git.stdin.on('error', () => {}));
    git.stdout.pipe(response);
  };
}
