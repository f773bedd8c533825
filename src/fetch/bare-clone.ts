import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fullDiskFault, transientComplaintIn } from '../model/transient-fault.ts';
import { SUBMODULE } from '../trees/base/snapshot.ts';
import { GIT_GUARDS, gitProgram, isCheckedOutPath, LIKELY_READ } from '../trees/git.ts';
import { undoneOnInterrupt } from '../trees/scratch.ts';
import { unlessFailed } from '../trees/storage.ts';
import type { SourceAccess } from './access.ts';
import { withoutProxyForLoopback } from './client.ts';
import { FetchError, type FetchFailure, failDownload, trustedAuthorities } from './connection.ts';
import { withForwardProxy } from './forward-proxy.ts';
import type { CommitEntry, SourceContent } from './source.ts';

const LARGEST_DOWNLOAD_MIB = 512;
/** What is held of a commit. Past it, the largest files that are no manifests are left out. */
const LARGEST_HELD = 128 * 2 ** 20;
const MOST_FILES = 200_000;
const LONGEST_SECONDS = 180;
const HAS_GROUPS = process.platform !== 'win32';
const HISTORY = ['+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*'];
/** What git prints when the server fails or the connection is cut on the way, and when a pack is not stored whole. */
const BROKEN_OFF =
  /unexpected disconnect|hung up unexpectedly|transfer closed|Empty reply|Connection reset|RPC failed; curl|invalid index-pack output/;
const TOO_LARGE_HELP = 'Publish the manifests in a smaller repository, or as an OCI artifact.';

interface GitServer {
  readonly remote: URL;
  readonly authorization: string | undefined;
  readonly isSha256: boolean;
}

interface GitResult {
  readonly stdout: Buffer;
  /** Set if git failed. */
  readonly complaint?: string;
}

/** A scratch repository that fetches from one server. Nothing is checked out, so no hook or filter runs. */
export class BareClone {
  private readonly scratch: string;
  private readonly server: GitServer;
  private readonly program: string;
  private readonly env: Record<string, string | undefined>;
  private readonly stopped = new AbortController();
  private repository = '';

  private constructor(scratch: string, server: GitServer, { shared: { env } }: SourceAccess) {
    this.scratch = scratch;
    this.server = server;
    this.program = gitProgram(env) ?? failDownload({ cause: 'it takes git to fetch it', help: 'Put git on PATH.' });
    const homes = { HOME: scratch, USERPROFILE: scratch, XDG_CONFIG_HOME: scratch, TMPDIR: scratch };
    const own = { GIT_CONFIG_NOSYSTEM: '1', GIT_TERMINAL_PROMPT: '0', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' };
    this.env = { PATH: env.PATH, SYSTEMROOT: env.SYSTEMROOT, GIT_ALLOW_PROTOCOL: 'http:https', ...homes, ...own };
    if (server.remote.protocol !== 'https:') return;
    this.env.GIT_SSL_CAINFO = join(scratch, 'authorities.pem');
    writeFileSync(this.env.GIT_SSL_CAINFO, trustedAuthorities(env).join('\n'));
  }

  /** All of git's requests pass a proxy of the gate's, which holds them to the permission and counts their bytes. */
  static async use<T>(
    scratch: string,
    server: GitServer,
    access: SourceAccess,
    work: (clone: BareClone) => Promise<T>,
  ): Promise<T> {
    const clone = new BareClone(scratch, server, access);
    let received = 0;
    const onBytes = (count: number): void => {
      received += count;
      if (received > LARGEST_DOWNLOAD_MIB * 2 ** 20)
        clone.stop({ cause: `it is larger than ${LARGEST_DOWNLOAD_MIB} MiB`, help: TOO_LARGE_HELP });
    };
    const through = async (proxy: string): Promise<T> => {
      clone.configure(proxy);
      await clone.start('files');
      return work(clone);
    };
    const env = withoutProxyForLoopback(access.shared.env);
    return withForwardProxy(env, access.permission, through, { onBytes, onPrivate: access.onPrivate });
  }

  /** The object of each of the server's refs, by its full name. */
  async refs(flags: readonly string[], patterns: readonly string[] = []): Promise<Map<string, string>> {
    const listing = this.outputOf(await this.ask(['ls-remote', ...flags, 'origin', ...patterns])).toString();
    const lines = Array.from(listing.matchAll(/^(\w+)\t(HEAD|refs\/[^\s:^*]+)$/gm));
    return new Map(lines.map(([, id = '', name = '']) => [name, id]));
  }

  async fetchRef(name: string): Promise<string> {
    this.outputOf(await this.fetch(['--depth=1'], [name]));
    return 'FETCH_HEAD';
  }

  /** Gives the whole id, or undefined if the repository lacks the commit. */
  async fetchCommit(id: string, isWhole: boolean): Promise<string | undefined> {
    if (!isWhole) {
      // A server takes only whole ids, so a short one is looked up in the history, without its files.
      await this.start('history');
      const whole = await this.inHistory(id, ['--filter=tree:0']);
      this.repository = 'files';
      return whole && this.fetchCommit(whole, true);
    }
    const fetched = await this.fetch(['--depth=1'], [id]);
    if (fetched.complaint === undefined) return this.commitOf(id);
    if (/not our ref/.test(fetched.complaint)) return undefined;
    // An older server gives only what a ref names.
    if (!/unadvertised object|couldn't find remote ref/.test(fetched.complaint)) this.outputOf(fetched);
    return this.inHistory(id, []);
  }

  async filesOf(commit: string): Promise<Pick<SourceContent, 'bytes' | 'entries'>> {
    const listing = this.outputOf(await this.run(['ls-tree', '-r', '-l', '-z', commit])).toString();
    const listed = Array.from(
      listing.matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]+)\0/g),
      ([, mode = '', id = '', size, path = '']) => ({ mode, id, path, size: Number(size) || 0 }),
    );
    if (listed.length > MOST_FILES)
      failDownload({ cause: `it has more than ${MOST_FILES} files`, help: TOO_LARGE_HELP });
    if (!listed.every(({ path }) => isCheckedOutPath(path)))
      failDownload({ cause: 'it holds a path that git does not check out', fault: 'content' });
    const rank = ({ path, size }: CommitEntry): number => size + (LIKELY_READ.test(path) ? 0 : LARGEST_HELD);
    const starts = new Map<string, number>();
    let length = 0;
    for (const { id, size, mode } of listed.toSorted((left, right) => rank(left) - rank(right))) {
      if (mode === SUBMODULE || starts.has(id) || length + size > LARGEST_HELD) continue;
      // Git prints an empty line before each content, and a line feed after it.
      starts.set(id, length + 1);
      length += size + 2;
    }
    const input = [...starts.keys()].map((id) => `${id}\n`).join('');
    const bytes = this.outputOf(await this.run(['cat-file', '--batch=', '--buffer'], input));
    if (bytes.length !== length) failDownload({ cause: `${this.server.remote.host} did not send all its files` });
    return { bytes, entries: listed.map(({ id, ...entry }) => ({ ...entry, start: starts.get(id) })) };
  }

  /** The settings go in the environment, since other users can see a program's arguments. */
  private configure(proxy: string): void {
    const { remote, authorization } = this.server;
    const settings = Object.entries({
      'remote.origin.url': remote.href,
      'protocol.version': '2',
      'http.proxy': proxy,
      'http.followRedirects': 'false',
      'http.lowSpeedLimit': '1',
      'http.lowSpeedTime': '60',
      'fetch.unpackLimit': '1',
      'gc.auto': '0',
      'maintenance.auto': 'false',
      ...(authorization && { 'http.extraHeader': `Authorization: ${authorization}` }),
    });
    this.env.GIT_CONFIG_COUNT = String(settings.length);
    for (const [index, [key, value]] of settings.entries())
      Object.assign(this.env, { [`GIT_CONFIG_KEY_${index}`]: key, [`GIT_CONFIG_VALUE_${index}`]: value });
  }

  private async start(repository: string): Promise<void> {
    this.repository = repository;
    const format = this.server.isSha256 ? ['--object-format=sha256'] : [];
    this.outputOf(await this.run(['init', '--bare', '--quiet', '--template=', ...format]));
  }

  private async inHistory(id: string, flags: readonly string[]): Promise<string | undefined> {
    this.outputOf(await this.fetch(flags, HISTORY));
    return this.commitOf(id);
  }

  private async commitOf(id: string): Promise<string | undefined> {
    const { stdout, complaint } = await this.run(['rev-parse', '--verify', '--quiet', `${id}^{commit}`]);
    return complaint === undefined ? stdout.toString().trim() : undefined;
  }

  private fetch(flags: readonly string[], names: readonly string[]): Promise<GitResult> {
    return this.ask(['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', ...flags, 'origin', ...names]);
  }

  /** Runs a command that contacts the server, and once more after a transient failure. */
  private async ask(args: readonly string[]): Promise<GitResult> {
    const result = await this.run(args);
    return result.complaint !== undefined && isTransientComplaint(result.complaint) ? this.run(args) : result;
  }

  /** Git's words are not shown, since the server chooses some of them. */
  private outputOf({ stdout, complaint }: GitResult): Buffer {
    if (complaint === undefined) return stdout;
    const { host } = this.server.remote;
    const status = /(?:returned error:|HTTP|response) (\d{3})\b/.exec(complaint)?.[1];
    const cause = `git could not fetch it from ${host}${status ? ` (HTTP status ${status})` : ''}`;
    if (status === '401' || status === '403' || /could not read Username/.test(complaint))
      failDownload({ cause, isDenied: true, help: `If it is private, give credentials for ${host}.` });
    return failDownload({ cause, isTransient: isTransientComplaint(complaint) });
  }

  private stop(failure: FetchFailure): void {
    this.stopped.abort(new FetchError(failure));
  }

  private run(args: readonly string[], input: string = ''): Promise<GitResult> {
    const { signal } = this.stopped;
    signal.throwIfAborted();
    const env = { ...this.env, GIT_DIR: join(this.scratch, this.repository) };
    // In a process group of its own, git can be ended with the helpers that it starts.
    const child = spawn(this.program, [...GIT_GUARDS, ...args], { cwd: this.scratch, env, detached: HAS_GROUPS });
    const end = (): void =>
      void unlessFailed(() => child.pid && process.kill(HAS_GROUPS ? -child.pid : child.pid, 'SIGKILL'));
    const late = { cause: `git took more than ${LONGEST_SECONDS} seconds`, isTransient: true };
    const timer = setTimeout(() => this.stop(late), LONGEST_SECONDS * 1000);
    signal.addEventListener('abort', end);
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
    let size = 0;
    const collectIn =
      (chunks: Buffer[]) =>
      (chunk: Buffer): void => {
        size += chunk.length;
        if (size <= LARGEST_HELD + 2 ** 20) chunks.push(chunk);
        else this.stop({ cause: 'it has too many files or refs', help: TOO_LARGE_HELP });
      };
    child.stdout.on('data', collectIn(stdout));
    child.stderr.on('data', collectIn(stderr));
    child.stdin.on('error', () => undefined).end(input);
    child.on('error', () => this.stop({ cause: 'git could not be started', help: 'Put a working git on PATH.' }));
    return undoneOnInterrupt(end, async () => {
      const code = await new Promise((resolve) => child.on('close', resolve));
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      signal.throwIfAborted();
      if (code === null) failDownload({ cause: 'git was ended from outside', isTransient: true });
      const complaint = code === 0 ? undefined : Buffer.concat(stderr).toString();
      const fault = complaint && fullDiskFault('git', complaint);
      if (fault) throw fault;
      return { stdout: Buffer.concat(stdout), complaint };
    });
  }
}

function isTransientComplaint(complaint: string): boolean {
  if (/not our ref|HTTP 40[134]/.test(complaint)) return false;
  return transientComplaintIn(complaint) !== undefined || BROKEN_OFF.test(complaint);
}
