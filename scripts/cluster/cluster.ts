import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findBinaries } from './binaries.ts';
import { Client, type Connection } from './client.ts';
import { Daemon } from './daemon.ts';

export const LOOPBACK = '127.0.0.1';
const START_TIMEOUT_MS = 120_000;
const POLL_INTERVAL_MS = 100;

/** The admission plugins that judge an object by what else is in the cluster. */
const STATEFUL_PLUGINS = [
  'LimitRanger',
  'NamespaceLifecycle',
  'PodSecurity',
  'Priority',
  'ResourceQuota',
  'RuntimeClass',
  'ServiceAccount',
];

export interface ClusterOptions {
  /** Such as `1.34.3`. */
  readonly release: string;
  /** More flags for kube-apiserver. */
  readonly flags?: readonly string[];
  /** Admission plugins to turn off. By default, those that judge an object by what else is in the cluster. */
  readonly disabledPlugins?: readonly string[];
}

/** An empty API server. It has no controllers and no nodes: objects are admitted and stored, and nothing acts on them. */
export interface Cluster {
  readonly client: Client;
  /** The path of a kubeconfig for its administrator. */
  readonly kubeconfig: string;
  /** The path of the kubectl of the same release. */
  readonly kubectl: string;
  stop(): Promise<void>;
}

/** Starts a real etcd and kube-apiserver on loopback. The caller must `stop` them. */
export async function startCluster(options: ClusterOptions): Promise<Cluster> {
  const binaries = await findBinaries(options.release);
  const directory = await mkdtemp(join(tmpdir(), 'manifest-gate-cluster-'));
  const token = await writeCredentials(directory);
  const [storePort, peerPort, port] = await Promise.all([freePort(), freePort(), freePort()]);
  const storeUrl = `http://${LOOPBACK}:${storePort}`;

  const etcd = new Daemon(binaries.etcd, etcdFlags(directory, storeUrl, `http://${LOOPBACK}:${peerPort}`));
  const apiServer = new Daemon(binaries.apiServer, apiServerFlags(directory, storeUrl, port, options));
  const cleanUp = async (): Promise<void> => {
    await Promise.all([apiServer.stop(), etcd.stop()]);
    await rm(directory, { recursive: true, force: true });
  };

  try {
    const url = `https://${LOOPBACK}:${port}`;
    const connection = await waitFor(() => connectIfReady(directory, url, token), apiServer, etcd);
    const kubeconfig = await writeKubeconfig(directory, connection);
    const client = new Client(connection);
    const stop = (): Promise<void> => {
      client.close();
      return cleanUp();
    };
    return { client, kubeconfig, kubectl: binaries.kubectl, stop };
  } catch (error) {
    await cleanUp();
    throw error;
  }
}

export async function withCluster<T>(options: ClusterOptions, use: (cluster: Cluster) => Promise<T>): Promise<T> {
  const cluster = await startCluster(options);
  try {
    return await use(cluster);
  } finally {
    await cluster.stop();
  }
}

function etcdFlags(directory: string, clientUrl: string, peerUrl: string): string[] {
  return [
    `--data-dir=${join(directory, 'etcd')}`,
    `--listen-client-urls=${clientUrl}`,
    `--advertise-client-urls=${clientUrl}`,
    `--listen-peer-urls=${peerUrl}`,
    `--initial-advertise-peer-urls=${peerUrl}`,
    `--initial-cluster=default=${peerUrl}`,
    // Its data is thrown away.
    '--unsafe-no-fsync',
  ];
}

function apiServerFlags(directory: string, storeUrl: string, port: number, options: ClusterOptions): string[] {
  const { flags = [], disabledPlugins = STATEFUL_PLUGINS } = options;
  return [
    `--etcd-servers=${storeUrl}`,
    `--cert-dir=${directory}`,
    `--token-auth-file=${join(directory, 'tokens.csv')}`,
    `--service-account-key-file=${join(directory, 'signing.key')}`,
    `--service-account-signing-key-file=${join(directory, 'signing.key')}`,
    `--service-account-issuer=https://${LOOPBACK}:${port}`,
    '--authorization-mode=RBAC',
    `--disable-admission-plugins=${disabledPlugins.join(',')}`,
    // As permissive as real clusters are, so that a refusal is about the object and not about these flags.
    '--allow-privileged=true',
    '--service-cluster-ip-range=10.96.0.0/12,fd00:10:96::/112',
    ...flags,
    // These come last so that they win. The reconciler would refuse to publish a loopback address.
    `--bind-address=${LOOPBACK}`,
    `--advertise-address=${LOOPBACK}`,
    `--secure-port=${port}`,
    '--endpoint-reconciler-type=none',
    // A webhook or APIService that names a Service then resolves through its endpoints, and with none dials nothing.
    '--enable-aggregator-routing=true',
  ];
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Returns the administrator's token. */
async function writeCredentials(directory: string): Promise<string> {
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  await writeFile(join(directory, 'signing.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
  await writeFile(join(directory, 'tokens.csv'), `${token},admin,admin,system:masters\n`);
  return token;
}

async function writeKubeconfig(directory: string, { url, token, certificate }: Connection): Promise<string> {
  const path = join(directory, 'kubeconfig');
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'local', cluster: { server: url, 'certificate-authority-data': btoa(certificate) } }],
    users: [{ name: 'admin', user: { token } }],
    contexts: [{ name: 'local', context: { cluster: 'local', user: 'admin' } }],
    'current-context': 'local',
  };
  await writeFile(path, JSON.stringify(config));
  return path;
}

/** Rejects until the server has written its certificate, listens and is ready. */
async function connectIfReady(directory: string, url: string, token: string): Promise<Connection> {
  const connection = { url, token, certificate: await readFile(join(directory, 'apiserver.crt'), 'utf8') };
  const client = new Client(connection);
  try {
    const { status, body } = await client.send('/readyz');
    if (status !== 200) throw new Error(body);
    return connection;
  } finally {
    client.close();
  }
}

async function waitFor<T>(attempt: () => Promise<T>, apiServer: Daemon, etcd: Daemon): Promise<T> {
  const deadline = Date.now() + START_TIMEOUT_MS;
  for (;;) {
    etcd.assertRunning();
    apiServer.assertRunning();
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw apiServer.failure(`did not become ready (${error})`);
      await sleep(POLL_INTERVAL_MS);
    }
  }
}
