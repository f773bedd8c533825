import type {
  Container,
  EphemeralContainer,
  PodSpec,
  PodTemplateSpec,
  ResourceFieldSelector,
  Volume,
} from '../../../kube/generated/core-v1.ts';
import { OS_LABEL } from '../../../kube/node-labels.ts';
import { containersOf } from '../../../kube/pod-templates.ts';
import { byteLength } from '../../../kube/text.ts';
import type { Field } from '../../../model/field.ts';
import { recasing } from '../../../model/finding.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { named } from '../../checks/describe.ts';
import { podTemplates } from '../../selectors.ts';

type AnyContainer = Field<Container | EphemeralContainer>;

/** Linux starts no program with a longer argument or variable, on a node with pages of the usual 4 KiB. */
const LONGEST_ARGUMENT = 128 * 1024 - 1;

/** The sysctls that a Pod can have a value of its own for. */
const OF_A_NAMESPACE = /^(?:net|user|fs[./]mqueue)[./]|^kernel[./](?:sem|shm|msg|domainname|hostname)/;

const MEDIUM = /^(?:|Memory|HugePages(?:-.*)?)$/;
/** The kubelet gives each container such variables for the Services of its namespace. */
const OF_A_SERVICE = /_(?:SERVICE_HOST|PORT)(?:_|$)/;

export const unstartablePod: Rule<PodTemplateSpec> = defineRule({
  id: 'builtin/unstartable-pod',
  severity: 'warning',
  summary: 'A Pod that the server accepts and that no node will start.',
  details: `- A container runs as user 0, or on Windows as \`ContainerAdministrator\`, under \`runAsNonRoot\`. Either setting can come from the
  Pod's \`securityContext\`.
- A sysctl belongs to the whole node, as \`vm.max_map_count\` does. No kubelet can be set to allow it.
- One argument or variable has 128 KiB or more.
- An \`emptyDir\` has a \`medium\` that the kubelet does not know, such as \`memory\` in lower case.
- A \`subPathExpr\` names a variable that its container lacks, or a \`resourceFieldRef\` a container that the Pod lacks.`,
  upstream: 'kubernetes: pkg/kubelet/kuberuntime, verifyRunAsNonRoot; pkg/kubelet/sysctl',
  on: podTemplates(),
  check(template, context): void {
    const spec = template.at('spec');
    for (const container of containersOf(spec)) {
      checkUser(container, spec, context);
      checkArguments(container, context);
      checkSubPaths(container, context);
      if (container.value?.env?.some(({ valueFrom }) => valueFrom?.resourceFieldRef))
        for (const variable of container.at('env').items())
          checkResourceRef(variable.at('valueFrom').at('resourceFieldRef'), spec, context);
    }
    for (const volume of spec.at('volumes').items()) checkVolume(volume, spec, context);
    for (const sysctl of spec.at('securityContext').at('sysctls').items()) checkSysctl(sysctl.at('name'), context);
  },
});

function checkUser(container: AnyContainer, spec: Field<PodSpec>, { report }: Context): void {
  if (!(container.value?.securityContext?.runAsNonRoot ?? spec.value?.securityContext?.runAsNonRoot)) return;
  const [own, ofPod] = [container.at('securityContext'), spec.at('securityContext')];
  const nonRoot = inherited(own.at('runAsNonRoot'), ofPod.at('runAsNonRoot'));
  const isWindows = (spec.value?.os?.name ?? spec.value?.nodeSelector?.[OS_LABEL]) === 'windows';
  const user: Field<string | number> = isWindows
    ? inherited(own.at('windowsOptions').at('runAsUserName'), ofPod.at('windowsOptions').at('runAsUserName'))
    : inherited(own.at('runAsUser'), ofPod.at('runAsUser'));
  if (String(user.value).toLowerCase() !== (isWindows ? 'containeradministrator' : '0')) return;
  report.invalid(
    user.restingOn(own.at('runAsNonRoot'), own.at('runAsUser')),
    `${named(user)} is root, and under runAsNonRoot the kubelet does not start ${named(container.at('name'), 'container')}`,
    "Choose another user, or set runAsNonRoot to false in that container's securityContext.",
    { field: nonRoot, message: 'runAsNonRoot is on' },
  );
}

function inherited<T>(own: Field<T>, ofPod: Field<T>): Field<T> {
  return own.isSet ? own : ofPod;
}

function checkArguments(container: AnyContainer, { report }: Context): void {
  const { command = [], args = [], env = [] } = container.value ?? {};
  if (!command.some(isTooLong) && !args.some(isTooLong) && !env.some(({ value }) => isTooLong(value))) return;
  const variables = container.at('env').items();
  const texts = [...container.at('command').items(), ...container.at('args').items()];
  for (const text of [...texts, ...variables.map((variable) => variable.at('value'))]) {
    if (!isTooLong(text.value)) continue;
    const message = `${text.label} has ${byteLength(text.value ?? '')} bytes, and Linux starts no program with more than ${LONGEST_ARGUMENT} in one argument or variable`;
    report.tooLong(text, message, 'Put the text in a ConfigMap, and mount that as a file.');
  }
}

/** No character takes more than three bytes for each of its code units, which spares counting short texts. */
function isTooLong(text = ''): boolean {
  return text.length * 3 > LONGEST_ARGUMENT && byteLength(text) > LONGEST_ARGUMENT;
}

function checkSysctl(name: Field<string>, { report }: Context): void {
  if (!name.value || OF_A_NAMESPACE.test(name.value)) return;
  report.forbidden(
    name,
    `${named(name, 'sysctl')} belongs to the whole node, so every kubelet refuses the Pod`,
    'Set it on the nodes, or from a privileged init container.',
  );
}

function checkSubPaths(container: AnyContainer, { report }: Context): void {
  const { volumeMounts, env = [], envFrom } = container.value ?? {};
  if (envFrom?.length || !volumeMounts?.some(({ subPathExpr }) => subPathExpr)) return;
  const names = container
    .at('env')
    .items()
    .map((variable) => variable.at('name'));
  for (const mount of container.at('volumeMounts').items()) {
    const expression = mount.at('subPathExpr');
    const wanted = [...(expression.value ?? '').matchAll(/\$\$|\$\(([^)]+)\)/g)].flatMap(([, name]) => name ?? []);
    const missing = wanted.find((name) => !OF_A_SERVICE.test(name) && !env.some((variable) => variable.name === name));
    if (missing === undefined) continue;
    report.notFound(
      expression.restingOn(container.at('env'), container.at('envFrom'), ...names),
      `subPathExpr needs the variable ${quote(missing)}, and without it the kubelet does not start ${named(container.at('name'), 'container')}`,
      "Add the variable to that container's env.",
    );
  }
}

function checkResourceRef(reference: Field<ResourceFieldSelector>, spec: Field<PodSpec>, { report }: Context): void {
  const wanted = reference.at('containerName');
  if (!wanted.value) return;
  const names = containersOf(spec).map((container) => container.at('name'));
  if (names.some(({ value }) => value === wanted.value)) return;
  const message = `the Pod has no ${named(wanted, 'container')}, so the kubelet cannot start it`;
  report.notFound(wanted.restingOn(...names), message, 'Name one of its containers.');
}

/** The kubelet sets up only the volumes that a container mounts. */
function checkVolume(volume: Field<Volume>, spec: Field<PodSpec>, context: Context): void {
  const { name, emptyDir, downwardAPI, projected } = volume.value ?? {};
  if (!emptyDir?.medium && !downwardAPI && !projected) return;
  if (!containersOf(spec).some(({ value }) => value?.volumeMounts?.some((mount) => mount.name === name))) return;
  const sources = volume.at('projected').at('sources').items();
  for (const source of [volume.at('downwardAPI'), ...sources.map((one) => one.at('downwardAPI'))])
    for (const file of source.at('items').items()) checkResourceRef(file.at('resourceFieldRef'), spec, context);
  const medium = volume.at('emptyDir').at('medium');
  if (medium.value === undefined || MEDIUM.test(medium.value)) return;
  context.report.unsupported(
    medium,
    `the kubelet does not know ${named(medium)}, so the Pod cannot start`,
    'Use "Memory" or "HugePages", or remove medium for the disk.',
    undefined,
    recasing(medium.value, ['Memory', 'HugePages']),
  );
}
