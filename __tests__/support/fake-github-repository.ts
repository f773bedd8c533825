import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

const NOT_FOUND = [404, { message: 'Not Found' }];

/** The API's view of the real repository at `github.origin`. It cuts a list of more than `github.treeLimit` entries. */
export function repositoryRoutes(github) {
  const git = (...args) => execFileSync('git', args, { cwd: github.origin, stdio: 'pipe' });
  const words = (...args) =>
    git(...args)
      .toString()
      .trim()
      .split(/\s+/);
  const route = (path, handle) => ({
    method: 'GET',
    path: new RegExp(`^/repos/acme/shop/${path}/(?<id>.+)$`),
    handle({ params, url, headers }) {
      if (!github.origin || !headers.authorization) return NOT_FOUND;
      try {
        return [200, handle(decodeURIComponent(params.id), url)];
      } catch {
        return NOT_FOUND;
      }
    },
  });

  function tree(id, url) {
    const listing = git('ls-tree', '-z', ...(url.searchParams.has('recursive') ? ['-r', '-t'] : []), id).toString();
    const entries = [...listing.matchAll(/(?<mode>\d+) (?<type>\w+) (?<sha>\w+)\t(?<path>[^\0]+)/g)];
    const limit = github.treeLimit ?? 100_000;
    return { tree: entries.slice(0, limit).map(({ groups }) => groups), truncated: entries.length > limit };
  }

  return [
    route('git/trees', tree),
    route('git/blobs', (id) => ({ encoding: 'base64', content: git('cat-file', 'blob', id).toString('base64') })),
    route('git/commits', (id) => ({
      parents: words('rev-list', '-1', '--parents', id)
        .slice(1)
        .map((sha) => ({ sha })),
    })),
    route('compare', (range) => ({ merge_base_commit: { sha: words('merge-base', ...range.split('...'))[0] } })),
  ];
}

/** Serves a repository to git over HTTP. Like GitHub, it wants the token, and in one header only. */
export async function serveGit(origin, token) {
  const header = `basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`;
  const server = createServer(async (request, response) => {
    const input = await buffer(request);
    const given = request.headersDistinct.authorization ?? [];
    if (given.length > 1) return response.writeHead(400).end();
    if (given[0] !== header) return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    const isGreeting = request.method === 'GET';
    const args = ['upload-pack', '--stateless-rpc', ...(isGreeting ? ['--advertise-refs'] : []), origin];
    const env = { PATH: process.env.PATH, GIT_PROTOCOL: request.headers['git-protocol'] };
    const type = `application/x-git-upload-pack-${isGreeting ? 'advertisement' : 'result'}`;
    response.writeHead(200, { 'content-type': type }).end(spawnSync('git', args, { input, env }).stdout);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, header, close: () => server.close() };
}
