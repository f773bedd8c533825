/** In a text, an address ends at a space, a quote or the next address. */
const ADDRESS_START = /:\/\/(?:(?!:\/\/)[^\s"]){1,8192}/g;
/** A password with a raw `/`, `?` or `#` shows in a colon that no port follows. */
const LOGIN = /(?<=^[^/]{0,64}:\/\/)(?:[^/?#]*|[^/:@[]*:(?!\d{0,5}[/?#]).*)@/s;
/** Argo CD and Kustomize take addresses with no scheme. */
const BARE_LOGIN = /(?<![^\s"'[,])[\w.-]+:[^\s"/]{1,512}@(?=[\w-]+\.[\w.-]+(?::\d+)?\/)/g;
const ADDRESS = /:\/\/[^\s"']+/g;
const QUERY = /\?.*(?<![,\]}])/;
/** Kustomize's own parameters say what is fetched. */
const PUBLIC_PARAMETER = /^(?:ref|version|timeout|submodules)=/;

/** One address as it may be printed: it loses its user, password and query, where tokens go. A path stays as it is. */
export function shownSource(address: string): string {
  const shown = address.replace(LOGIN, '').replace(BARE_LOGIN, '');
  return shown.includes('://') || shown !== address ? shown.replace(/[?#].*/s, '') : shown;
}

/** A text without the logins and queries of its addresses. */
export function withoutCredentials(text: string): string {
  return replaceCredentials(
    text,
    () => '',
    () => '',
  );
}

/** A text with the logins and queries of its addresses starred out, column for column. */
export function starCredentials(text: string): string {
  const stars = (secret: string): string => '*'.repeat(secret.length);
  return replaceCredentials(
    text,
    (login) => (login === 'git@' ? login : `${stars(login.slice(1))}@`),
    (query) => query.replace(/(?<=^\?|&)[^&]+/g, (one) => (PUBLIC_PARAMETER.test(one) ? one : stars(one))),
  );
}

function replaceCredentials(text: string, login: (found: string) => string, query: (found: string) => string): string {
  if (!/@|\?/.test(text)) return text;
  return text
    .replace(ADDRESS_START, (address) => address.replace(LOGIN, login))
    .replace(BARE_LOGIN, login)
    .replace(ADDRESS, (address) => address.replace(QUERY, query));
}
