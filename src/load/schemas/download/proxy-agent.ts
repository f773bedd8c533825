import type { Agent } from 'node:http';
// Imported by name here, because in the bundle an `import()` of CommonJS has only a default export.
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';

/** The signal also ends the connection to a proxy that never answers, which would keep the process alive. */
export function agentFor(url: URL, proxy: string, signal: AbortSignal): Agent {
  return url.protocol === 'https:' ? new HttpsProxyAgent(proxy, { signal }) : new HttpProxyAgent(proxy, { signal });
}
