import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { onTestFinished } from 'vitest';
import { commitAll, git, workspace, writeFiles } from './workspace.ts';

export const CHART_LAYER = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip';
export const FLUX_LAYER = 'application/vnd.cncf.flux.content.v1.tar+gzip';
export const REGISTRY_LOGIN = 'ci:s3cret-pw';
/** `REGISTRY_LOGIN`, hashed with bcrypt. */
const HTPASSWD = 'ci:$2b$04$abcdefghijklmnopqrstuufbu7IbsAKnz0sK.RhkuQd5ApLvLcZVy\n';
const OCI_MANIFEST = 'application/vnd.oci.image.manifest.v1+json';

export const digestOf = (bytes) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;

/** A tar.gz of files by their paths. */
export async function tarball(files) {
  const tar = pack();
  for (const [name, content] of Object.entries(files)) tar.entry({ name, mtime: new Date(0) }, content);
  tar.finalize();
  return gzipSync(await buffer(tar));
}

/** A chart is `{ name, version, files }`. It gets a `Chart.yaml` unless its files have one. */
export function chartArchive({ name, version, files = {} }) {
  const all = { 'Chart.yaml': `apiVersion: v2\nname: ${name}\nversion: ${version}\n`, ...files };
  return tarball(Object.fromEntries(Object.entries(all).map(([path, content]) => [`${name}/${path}`, content])));
}

/**
 * A server on loopback until the test ends. `requests` logs each `{ method, url, headers }`. While `status` is set, all
 * requests get it. With `login`, which is `user:password`, it asks for basic authentication.
 */
export async function loggingServer(handle, { login } = {}) {
  const state = { requests: [], status: undefined };
  const server = createServer((request, response) => {
    const { method, url, headers } = request;
    state.requests.push({ method, url, headers });
    if (state.status) response.writeHead(state.status).end();
    else if (login && headers.authorization !== `Basic ${btoa(login)}`)
      response.writeHead(401, { 'www-authenticate': 'Basic realm="test"' }).end();
    else handle(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const host = `127.0.0.1:${server.address().port}`;
  return Object.assign(state, {
    host,
    url: `http://${host}`,
    close,
    paths: () => state.requests.map(({ url }) => url),
  });
}

/** Serves `files` by their paths. The object may be changed later. */
export async function fileServer(files, options) {
  const server = await loggingServer(({ url }, response) => {
    const content = files[decodeURIComponent(url.slice(1).replace(/\?.*/, ''))];
    response.writeHead(content === undefined ? 404 : 200).end(content);
  }, options);
  return Object.assign(server, { files });
}

/** A Helm repository at `url`. A chart's `entry` is laid over its entry in the index, and `add` publishes one more. */
export async function chartRepository(charts, options) {
  const server = await fileServer({}, options);
  const entries = {};
  const add = async (chart) => {
    const { name, version, entry } = chart;
    const [file, archive] = [`${name}-${version}.tgz`, await chartArchive(chart)];
    entries[name] = [
      ...(entries[name] ?? []),
      { name, version, digest: digestOf(archive).slice(7), urls: [file], ...entry },
    ];
    Object.assign(server.files, { [file]: archive, 'index.yaml': JSON.stringify({ apiVersion: 'v1', entries }) });
  };
  for (const chart of charts) await add(chart);
  return Object.assign(server, { add });
}

/**
 * The real `git http-backend`, for a repository at `url` whose branch `main` holds `files`. `commit(files, tag)` adds a
 * commit and gives its id; any other git command can be run in `directory`.
 */
export async function gitRepository(files, { protocol = true, ...options } = {}) {
  const directory = join(workspace(), 'repo.git');
  const commit = (more, tag) => {
    writeFiles(directory, more);
    const id = commitAll(directory);
    if (tag) git(directory, 'tag', tag);
    return id;
  };
  const head = commit(files);
  const server = await loggingServer(async (request, response) => {
    const { pathname, search } = new URL(request.url, 'http://host');
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: dirname(directory),
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: (protocol && request.headers['git-protocol']) || '',
      PATH_INFO: pathname.replace(/^\/repo\//, '/repo.git/'),
      QUERY_STRING: search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'] ?? '',
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
    };
    const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
    request.pipe(backend.stdin.on('error', () => {}));
    const output = await buffer(backend.stdout);
    const end = output.indexOf('\r\n\r\n');
    const lines = output.toString('latin1', 0, end).split('\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(end + 4));
  }, options);
  return Object.assign(server, { url: `${server.url}/repo.git`, directory, head, commit });
}

/**
 * Debian's docker-registry, whose path `describeWithTools(title, ['registry'], ...)` gives, behind a logging server. It
 * has no TLS, so a source needs `insecure`. With `htpasswd`, the registry itself asks for `REGISTRY_LOGIN`.
 */
export async function dockerRegistry(program, { htpasswd = false } = {}) {
  const directory = workspace({ htpasswd: HTPASSWD });
  const socket = join(directory, 's');
  const config = {
    version: '0.1',
    log: { level: 'info', accesslog: { disabled: true } },
    storage: { filesystem: { rootdirectory: join(directory, 'storage') } },
    http: { net: 'unix', addr: socket, secret: 'test', relativeurls: true },
    ...(htpasswd && { auth: { htpasswd: { realm: 'test', path: join(directory, 'htpasswd') } } }),
  };
  writeFiles(directory, { 'config.yml': JSON.stringify(config) });
  const child = spawn(program, ['serve', join(directory, 'config.yml')], {
    env: {},
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  onTestFinished(() => void child.kill());
  await new Promise((resolve, reject) => {
    let log = '';
    child.stderr.on('data', (chunk) => {
      log += chunk;
      if (log.includes('listening on')) resolve();
    });
    child.on('close', () => reject(new Error(`the registry ended: ${log}`)));
  });
  const server = await loggingServer((incoming, response) => {
    const { method, url: path, headers } = incoming;
    const passed = request({ socketPath: socket, method, path, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(passed.on('error', () => response.destroy()));
  });

  const send = async (method, path, body, type = 'application/octet-stream') => {
    const headers = { authorization: `Basic ${btoa(REGISTRY_LOGIN)}`, 'content-type': type };
    const [answer] = await once(request({ socketPath: socket, method, path, headers }).end(body), 'response');
    const text = await buffer(answer);
    if (answer.statusCode >= 300) throw new Error(`${method} ${path}: ${answer.statusCode} ${text}`);
    return answer.headers;
  };
  const upload = async (name, mediaType, bytes) => {
    const { location } = await send('POST', `/v2/${name}/blobs/uploads/`);
    await send('PUT', `${location}&digest=${digestOf(bytes)}`, bytes);
    return { mediaType, digest: digestOf(bytes), size: bytes.length };
  };
  /** Pushes layers by their media types, and gives the manifest's digest. */
  const push = async (
    name,
    tag,
    layers,
    { mediaType = OCI_MANIFEST, config = 'application/vnd.cncf.flux.config.v1+json' } = {},
  ) => {
    const manifest = JSON.stringify({
      schemaVersion: 2,
      mediaType,
      config: await upload(name, config, Buffer.from('{}')),
      layers: await Promise.all(Object.entries(layers).map(([type, bytes]) => upload(name, type, bytes))),
    });
    await send('PUT', `/v2/${name}/manifests/${tag}`, manifest, mediaType);
    return digestOf(manifest);
  };
  return Object.assign(server, {
    url: `oci://${server.host}`,
    push,
    pushFiles: async (name, tag, files) => push(name, tag, { [FLUX_LAYER]: await tarball(files) }),
    /** The chart is then at `${url}/${path}/${chart.name}`. */
    pushChart: async (path, chart) =>
      push(
        `${path}/${chart.name}`,
        chart.version.replace('+', '_'),
        { [CHART_LAYER]: await chartArchive(chart) },
        { config: 'application/vnd.cncf.helm.config.v1+json' },
      ),
  });
}
