import { execFile } from 'node:child_process';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { type JsonObject, objectOrEmpty, stringifyJson } from '../../../src/model/json.ts';
import { valueAt } from '../../../src/model/path.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { findTool } from '../../tools.ts';
import { resourceOf } from '../files.ts';
import { pollUntil } from '../poll.ts';
import { collectionOf } from '../server.ts';
import { store } from '../store.ts';
import { AGAIN, TENANT, writeFiles } from '../trials.ts';
import type { EditedApp } from './edits.ts';
import { APP, type App, DEFINITIONS, filesOf, KUSTOMIZATION_FILE } from './repository.ts';

const INVALID = 422;
const TIMEOUT_MS = 120_000;
const MOST_OUTPUT_BYTES = 64 * 1024 * 1024;
const KEPT_MESSAGE_LENGTH = 2000;
const FLUX_ARGUMENTS = ['kustomization', APP, '--path', APP, '--kustomization-file', KUSTOMIZATION_FILE];

/** What one program, in one version, said. */
export interface Reply {
  readonly program: string;
  readonly refusal: string | undefined;
  /** It passed on the server's warning that a field is unknown, and so is dropped. */
  readonly dropsField: boolean;
}

/** What the gate calls an error by design: a field or an object that is dropped, or a change that cannot be installed from nothing. */
export type ToleratedFault = 'unknown field' | 'dropped by Flux' | 'refused anew';

interface Exit {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs the real deployers against one cluster. */
export class Deployers {
  private readonly cluster: Cluster;
  private readonly scratch: string;
  private readonly tools = { helm3: pathOf('helm3'), helm: pathOf('helm'), flux: pathOf('flux') };
  /** A dry run changes nothing, so the edits of one app share the tenant that it is installed in. */
  private readonly sharedTenants = new Map<string, Promise<string>>();
  private names = 0;

  constructor(cluster: Cluster, scratch: string) {
    this.cluster = cluster;
    this.scratch = scratch;
  }

  async installDefinitions(): Promise<void> {
    for (const definition of DEFINITIONS) await this.define(definition);
  }

  async ask(edited: EditedApp): Promise<Reply[]> {
    if (edited.deployer === 'helm')
      return [await this.askHelm('Helm 3', 'helm3', edited), await this.askHelm('Helm 4', 'helm', edited)];
    const { after, deployer } = edited;
    const tenant = await this.tenantFor(edited);
    await this.storeFirst(after, tenant);
    return this.withFiles(after, edited, tenant, async (cwd) => {
      if (deployer === 'flux') return this.askFlux(cwd, after, tenant);
      const exit = await this.run(this.cluster.kubectl, [...applyArguments(edited), '--dry-run=server'], cwd);
      return [replyOf(deployer, exit)];
    });
  }

  /** For an edit that some program accepts. The server and the programs tell, and the gate has no say. */
  async toleratedFault(edited: EditedApp, replies: readonly Reply[]): Promise<ToleratedFault | undefined> {
    const { before, after, isChange } = edited;
    // The CRD that the installation holds may not be the one in its files, which the probe below cannot see.
    if (replies.some(({ dropsField }) => dropsField)) return 'unknown field';
    if (edited.deployer === 'flux' && (await this.isDroppedByFlux(edited))) return 'dropped by Flux';
    for (const object of after.objects.filter((one) => !before.objects.includes(one))) {
      const { id } = resourceOf(object);
      const collection = collectionOf(id) ?? `/apis/${id.apiVersion}/namespaces/${TENANT}/caches`;
      const call = { method: 'POST', body: stringifyJson(withTypeLast(object)).replaceAll(AGAIN, '') } as const;
      const { status, body } = await this.cluster.client.send(`${collection}?dryRun=All&fieldValidation=Strict`, call);
      if (/strict decoding error: .*unknown field/.test(body)) return 'unknown field';
      if (status !== INVALID || !isChange || after.flux) continue;
      const anew = await this.ask({ ...edited, isChange: false });
      if (anew.every(({ refusal }) => refusal !== undefined)) return 'refused anew';
    }
    return undefined;
  }

  /** Whether `flux build` succeeds, and prints fewer objects than its files hold, or empties a label or annotation. */
  private async isDroppedByFlux(edited: EditedApp): Promise<boolean> {
    const { after } = edited;
    const strays = after.strays?.['kustomization.yaml'] ? [] : Object.entries(after.strays ?? {});
    const more = strays.filter(([name]) => /\.ya?ml$/.test(name)).map(([, text]) => countObjects(text));
    const tenant = await this.tenantFor({ ...edited, isChange: false });
    await this.storeFirst({ ...after, definition: undefined }, tenant);
    const { code, stdout } = await this.withFiles(after, edited, tenant, (cwd) =>
      this.run(this.tools.flux, ['build', ...FLUX_ARGUMENTS, '--namespace', tenant], cwd),
    );
    if (code !== 0) return false;
    const printed = parseAllDocuments(stdout);
    const isEmptied = (block: string, key: string): boolean =>
      printed.some((one) => one.getIn(['metadata', block, key]) === '');
    const losesValue = (object: JsonObject): boolean =>
      ['labels', 'annotations'].some((block) =>
        Object.entries(objectOrEmpty(valueAt(object, ['metadata', block]))).some(
          ([key, value]) => typeof value === 'object' && value !== null && isEmptied(block, key),
        ),
      );
    return (
      countObjects(stdout) < more.reduce((sum, count) => sum + count, after.objects.length) ||
      after.objects.some(losesValue)
    );
  }

  /** Helm's dry run sends no object to the server, so it installs for real. */
  private async askHelm(program: string, tool: 'helm3' | 'helm', edited: EditedApp): Promise<Reply> {
    const tenant = this.newName();
    const args = ['upgrade', '--install', APP, `./${APP}`, '--namespace', tenant];
    const install = (app: App): Promise<Exit> =>
      this.withFiles(app, edited, tenant, (cwd) => this.run(this.tools[tool], args, cwd));
    if (edited.isChange) {
      mustSucceed(await install(edited.before), edited);
      if (edited.before.definition) await this.waitUntilListed(`${tenant}.example.com`);
    }
    return replyOf(program, await install(edited.after));
  }

  /** `flux diff` builds, and then applies as a dry run. Newer controllers also refuse an unset variable. */
  private async askFlux(cwd: string, app: App, tenant: string): Promise<Reply[]> {
    const args = [...FLUX_ARGUMENTS, '--namespace', tenant];
    const diff = await this.run(this.tools.flux, ['diff', ...args, '--progress-bar=false'], cwd);
    // It exits with 1 for a mere difference.
    const reply = replyOf('flux diff', diff.code === 1 ? { ...diff, code: 0 } : diff);
    if (reply.refusal !== undefined || !app.flux?.postBuild) return [reply];
    const strict = await this.run(this.tools.flux, ['build', ...args, '--strict-substitute'], cwd);
    return [reply, replyOf('flux build --strict-substitute', strict)];
  }

  private tenantFor(edited: EditedApp): Promise<string> {
    const { after, before, deployer, isChange } = edited;
    const install = async (): Promise<string> => {
      const tenant = this.newName();
      if (deployer === 'flux') await this.storeKustomization(tenant);
      if (isChange) await this.install(edited, tenant);
      return tenant;
    };
    if (after.definition || after.variables) return install();
    const key = stringifyJson([deployer, isChange && filesOf(before, deployer)]);
    const tenant = this.sharedTenants.get(key) ?? install();
    this.sharedTenants.set(key, tenant);
    return tenant;
  }

  /** `flux build` wants the cluster to hold one, though it takes the spec from the file. */
  private async storeKustomization(tenant: string): Promise<void> {
    const apiVersion = 'kustomize.toolkit.fluxcd.io/v1';
    const body = stringifyJson({ apiVersion, kind: 'Kustomization', metadata: { name: APP } });
    await this.cluster.client.send(`/apis/${apiVersion}/namespaces/${tenant}/kustomizations`, { method: 'POST', body });
  }

  /** No controller runs, so kubectl applies what `flux build` prints, under the controller's name. */
  private install(edited: EditedApp, tenant: string): Promise<void> {
    return this.withFiles(edited.before, edited, tenant, async (cwd) => {
      let args = applyArguments(edited);
      if (edited.deployer === 'flux') {
        const built = await this.run(this.tools.flux, ['build', ...FLUX_ARGUMENTS, '--namespace', tenant], cwd);
        await writeFile(join(cwd, 'built.yaml'), mustSucceed(built, edited).stdout);
        args = ['apply', '--server-side', '--field-manager=kustomize-controller', '--filename=built.yaml'];
      }
      mustSucceed(await this.run(this.cluster.kubectl, args, cwd), edited);
    });
  }

  /** Flux's controller and the bundle's script both apply a CRD before the rest, which a dry run cannot. */
  private async storeFirst({ definition, variables }: App, tenant: string): Promise<void> {
    const own = (object: JsonObject): JsonObject => JSON.parse(stringifyJson(object).replaceAll(TENANT, tenant));
    if (variables) await store(this.cluster.client, own(variables));
    if (definition) await this.define(own(definition.object));
  }

  private async define(definition: JsonObject): Promise<void> {
    await store(this.cluster.client, definition);
    await this.waitUntilListed(String(valueAt(definition, ['spec', 'group'])));
  }

  /** The programs validate with the server's OpenAPI documents, which lag behind its CRDs. */
  private waitUntilListed(group: string): Promise<void> {
    const isListed = async (): Promise<boolean> =>
      (await this.cluster.client.send(`/openapi/v3/apis/${group}/v1`)).status === 200 &&
      (await this.cluster.client.send(`/apis/${group}/v1`)).status === 200;
    return pollUntil(isListed, `the server does not list ${group}`);
  }

  private async withFiles<T>(
    app: App,
    { deployer }: EditedApp,
    tenant: string,
    use: (cwd: string) => Promise<T>,
  ): Promise<T> {
    const cwd = join(this.scratch, this.newName());
    await writeFiles(cwd, filesOf(app, deployer), tenant);
    try {
      return await use(cwd);
    } finally {
      await rm(cwd, { recursive: true, force: true });
    }
  }

  /** As long as the seeds' own name, so that no size changes. */
  private newName(): string {
    return TENANT.replace('0000', (++this.names).toString(36).padStart(4, '0'));
  }

  private run(program: string, args: readonly string[], cwd: string): Promise<Exit> {
    // Nothing of the user's: the only cluster that a program can find is this one. Go's settings save a quarter of the time.
    const env = { HOME: this.scratch, KUBECONFIG: this.cluster.kubeconfig, GOGC: '400', GOMAXPROCS: '1' };
    return new Promise((resolve, reject) => {
      execFile(
        program,
        args,
        { cwd, env, timeout: TIMEOUT_MS, maxBuffer: MOST_OUTPUT_BYTES },
        (error, stdout, stderr) => {
          const code = error ? error.code : 0;
          if (typeof code === 'number') resolve({ code, stdout, stderr });
          else reject(error);
        },
      );
    });
  }
}

function pathOf(tool: 'helm3' | 'helm' | 'flux'): string {
  const { path, why } = findTool(tool);
  if (path === undefined) throw new Error(`${tool} ${why}`);
  return path;
}

/** The server finds an object's type under the last such key in any letter case, so `KIND` would hide `kind`. */
function withTypeLast(object: JsonObject): JsonObject {
  const isType = (key: string): number => Number(key === 'apiVersion' || key === 'kind');
  return Object.fromEntries(Object.entries(object).sort(([left], [right]) => isType(left) - isType(right)));
}

function countObjects(text: string): number {
  return parseAllDocuments(text).filter((document) => document.has('kind')).length;
}

function applyArguments({ deployer }: EditedApp): string[] {
  return ['apply', '--filename', APP, ...(deployer === 'kubectl-server-side' ? ['--server-side'] : [])];
}

function replyOf(program: string, { code, stderr }: Exit): Reply {
  const text = stderr.replace(/\s+/g, ' ').trim();
  // kubectl prints the whole patch before its reason.
  const refusal = code === 0 ? undefined : text.slice(-KEPT_MESSAGE_LENGTH);
  return { program, refusal, dropsField: code === 0 && /Warning: unknown field/.test(text) };
}

function mustSucceed(exit: Exit, { number, deployer }: EditedApp): Exit {
  if (exit.code !== 0) throw new Error(`${deployer} did not install the base of edit ${number}: ${exit.stderr}`);
  return exit;
}
