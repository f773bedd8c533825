import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { artifactRoutes } from './fake-github-artifacts.ts';
import { checkRoutes } from './fake-github-checks.ts';
import { pullRoutes } from './fake-github-pulls.ts';
import { repositoryRoutes } from './fake-github-repository.ts';

/**
 * GitHub's services for one workflow run, as a real server on loopback. A service is a function from the state to its
 * routes, and a route is `{ method, path, handle }`: `handle` gets the request and returns `[status, json, headers]`.
 * Nothing here imports vitest, because it also runs inside act's network namespace.
 */
const SERVICES = [artifactRoutes, checkRoutes, pullRoutes, repositoryRoutes];

export async function startFakeGitHub() {
  const overrides = [];
  const server = createServer(async (incoming, response) => {
    const url = new URL(incoming.url, github.url);
    const request = { method: incoming.method, url, headers: incoming.headers, body: await buffer(incoming) };
    github.requests.push(`${request.method} ${url.pathname}`);
    const [status, json, headers] = answer([...overrides, ...routes], request);
    response
      .writeHead(status, { ...(json && { 'content-type': 'application/json' }), ...headers })
      .end(JSON.stringify(json));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const github = {
    url: `http://127.0.0.1:${server.address().port}`,
    requests: [],
    artifacts: [],
    /** The permissions that the token has for writing. */
    writable: [],
    /** From now on, requests whose path matches get this reply. */
    replyTo(method, path, status, json) {
      overrides.unshift({ method, path, handle: () => [status, json] });
    },
    /** The next such request gets this reply. With `lands`, it is carried out all the same. */
    replyOnce(method, path, reply, { lands = false } = {}) {
      const override = {
        method,
        path,
        handle(request) {
          overrides.splice(overrides.indexOf(override), 1);
          if (lands) answer(routes, request);
          return reply;
        },
      };
      overrides.push(override);
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  const routes = SERVICES.flatMap((service) => service(github));
  return github;
}

function answer(routes, request) {
  for (const { method, path, handle } of routes) {
    const match = method === request.method && path.exec(request.url.pathname);
    if (match) return handle({ ...request, params: match.groups ?? {}, json: () => JSON.parse(request.body) });
  }
  return [404, { message: 'Not Found' }];
}
