export const FORBIDDEN = [403, { message: 'Resource not accessible by integration' }];
export const invalid = (message) => [422, { message: `Validation Failed: ${message}` }];

/** A route of the repository's REST API. Writing takes `permission`, which a fork's token never has. */
export function restRoute(github, permission, method, path, handle) {
  return {
    method,
    path: new RegExp(`^/repos/acme/shop/${path}$`),
    handle(request) {
      if (!request.headers.authorization) return [401, { message: 'Requires authentication' }];
      return method === 'GET' || github.writable.includes(permission) ? handle(request) : FORBIDDEN;
    },
  };
}

/** 30 to a page unless more are asked for, and never over 100. */
export function page(items, { url }) {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const number = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(number + 1));
  const headers = number * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return [200, items.slice((number - 1) * size, number * size), headers];
}
