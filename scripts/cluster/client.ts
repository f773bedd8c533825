import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';

const TIMEOUT_MS = 60_000;

export interface Connection {
  readonly url: string;
  readonly token: string;
  /** The server's certificate and its issuer, as PEM. */
  readonly certificate: string;
}

export interface Call {
  readonly method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Sent as it is, so that a caller can send what `JSON.stringify` cannot write. */
  readonly body?: string;
  readonly contentType?: string;
}

export interface Answer {
  readonly status: number;
  readonly body: string;
  /** The text of each `Warning` header. */
  readonly warnings: readonly string[];
}

/** Talks to one API server over connections that stay open. */
export class Client {
  private readonly connection: Connection;
  private readonly agent: Agent;

  constructor(connection: Connection) {
    this.connection = connection;
    this.agent = new Agent({ keepAlive: true, ca: connection.certificate });
  }

  /** Any status is an answer; only a failure to get one rejects. */
  send(path: string, { method = 'GET', body, contentType = 'application/json' }: Call = {}): Promise<Answer> {
    const { url, token } = this.connection;
    const headers = { authorization: `Bearer ${token}`, accept: 'application/json', 'content-type': contentType };
    return new Promise((resolve, reject) => {
      const outgoing = request(url, { path, method, headers, agent: this.agent, timeout: TIMEOUT_MS }, (response) => {
        const warnings = (response.headersDistinct.warning ?? []).map(warningText);
        text(response).then(
          (received) => resolve({ status: response.statusCode ?? 0, body: received, warnings }),
          reject,
        );
      });
      outgoing.on('timeout', () => outgoing.destroy(new Error(`${method} ${path} got no answer`)));
      outgoing.on('error', reject).end(body);
    });
  }

  /** Reads a document that must exist. The caller vouches for its type. */
  async get<T>(path: string): Promise<T> {
    const { status, body } = await this.send(path);
    if (status !== 200) throw new Error(`GET ${path} answered ${status}: ${body}`);
    return JSON.parse(body);
  }

  close(): void {
    this.agent.destroy();
  }
}

/** A header reads `299 - "text"`. */
function warningText(header: string): string {
  return header.slice(header.indexOf('"') + 1, -1).replaceAll(/\\(.)/g, '$1');
}
