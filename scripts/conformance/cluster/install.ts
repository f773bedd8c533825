import type { JsonObject } from '../../../src/model/json.ts';
import type { ControlPlane } from '../../cluster/control-plane.ts';
import { resourceOf } from '../files.ts';
import { mapConcurrently, TENANT } from '../trials.ts';
import { waitForAdmission, waitForDefault } from './admission-caches.ts';
import { className } from './manifests.ts';
import type { Project } from './projects.ts';
import { create, patch, pathOf, waitFor } from './requests.ts';
import { countedQuotas, type Failure, settle, wereQuotasRight } from './settle.ts';

const DAY_MS = 86_400_000;

/** What admission reads, in an order in which each can be created. */
const GROUND = [
  'ServiceAccount',
  'PriorityClass',
  'RuntimeClass',
  'StorageClass',
  'LimitRange',
  'ResourceQuota',
  'ValidatingAdmissionPolicy',
  'ValidatingAdmissionPolicyBinding',
];
const PLAIN = ['ConfigMap', 'Secret', 'Service', 'PersistentVolumeClaim', 'Pod'];
const CONTROLLED = ['Deployment', 'ReplicaSet', 'StatefulSet', 'DaemonSet', 'CronJob', 'Job'];

/** A project under a name of its own, on its way into a cluster. */
export class Installation {
  readonly project: Project;
  readonly tenant: string;
  readonly failures: Failure[] = [];
  private readonly plane: ControlPlane;
  private readonly objects: readonly JsonObject[];

  constructor(plane: ControlPlane, project: Project, tenant: string, objects: readonly JsonObject[]) {
    this.plane = plane;
    this.project = project;
    this.tenant = tenant;
    this.objects = JSON.parse(JSON.stringify(objects).replaceAll(TENANT, tenant));
  }

  /** Creates the namespaces and all that admission reads, and waits until that is in force. */
  static async prepare(plane: ControlPlane, installations: readonly Installation[]): Promise<void> {
    await mapConcurrently(installations, (one) => one.createAll(['Namespace']));
    await mapConcurrently(installations, async (one) => {
      await one.waitForNamespace();
      await one.createAll(GROUND);
    });
    await mapConcurrently(installations, async (one) => {
      if (one.ofKind('ResourceQuota').length > 0) await countedQuotas(plane, one.tenant);
    });
    await waitForAdmission(
      plane,
      installations.flatMap(({ objects }) => objects.map(({ kind }) => kind)),
    );
  }

  /** Creates the rest, and waits for the Pods. False if a quota was charged too much, so that its refusals prove nothing. */
  async deploy(): Promise<boolean> {
    const { plane, project, tenant, failures } = this;
    if (project.defaultClass) await waitForDefault(plane, project.defaultClass, this.defaultClassName());
    const created = await this.createAll([...PLAIN, ...CONTROLLED]);
    for (const cronJob of created.filter(({ kind }) => kind === 'CronJob')) {
      // The controller makes up for a run that it seems to have missed.
      const lastScheduleTime = new Date(Date.now() - DAY_MS * 1.5).toISOString();
      await patch(plane.client, `${pathOf(cronJob)}/status`, { status: { lastScheduleTime } });
    }
    const names = created.filter(({ kind }) => kind !== 'Service').map((object) => resourceOf(object).id.name);
    const wanted = new Map(Object.entries(project.pods).filter(([name]) => names.includes(name)));
    failures.push(...(await settle(plane, tenant, wanted)));
    return !failures.some(({ message }) => /exceeded quota/.test(message)) || wereQuotasRight(plane, tenant);
  }

  /** Takes the project's default class away again, so that it reaches no other project. */
  async removeDefaultClass(): Promise<void> {
    const { defaultClass: kind } = this.project;
    if (!kind) return;
    const apiVersion = kind === 'PriorityClass' ? 'scheduling.k8s.io/v1' : 'storage.k8s.io/v1';
    const path = pathOf({ apiVersion, kind, metadata: { name: this.defaultClassName() } });
    await this.plane.client.send(path, { method: 'DELETE' });
    await waitForDefault(this.plane, kind, undefined);
  }

  private defaultClassName(): string {
    return className(this.project.defaultClass === 'PriorityClass' ? 'low' : 'slow').replace(TENANT, this.tenant);
  }

  private ofKind(kind: string): JsonObject[] {
    return this.objects.filter((object) => object.kind === kind);
  }

  /** Returns those that the server accepts. */
  private async createAll(kinds: readonly string[]): Promise<JsonObject[]> {
    const created: JsonObject[] = [];
    for (const object of kinds.flatMap((kind) => this.ofKind(kind))) {
      const message = await create(this.plane.client, object);
      if (message) this.failures.push({ by: 'server', message });
      else created.push(object);
    }
    return created;
  }

  private async waitForNamespace(): Promise<void> {
    if (this.ofKind('Namespace').length === 0) return;
    for (const made of ['serviceaccounts/default', 'configmaps/kube-root-ca.crt']) {
      const path = `/api/v1/namespaces/${this.tenant}/${made}`;
      await waitFor(this.plane, path, async () => (await this.plane.client.send(path)).status === 200);
    }
  }
}
