import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const APPS_PER_TEAM = 11;
/** A Namespace, and a Deployment, a Service and a ServiceAccount for each app. */
const OBJECTS_PER_TEAM = 1 + 3 * APPS_PER_TEAM;

/** About that many valid objects, three to a file. */
export function writeFleet(directory: string, objects: number): string {
  for (let team = 0; team < Math.round(objects / OBJECTS_PER_TEAM); team++) {
    const namespace = `team-${team}`;
    const folder = join(directory, namespace);
    write(join(folder, 'namespace.yaml'), `apiVersion: v1\nkind: Namespace\nmetadata:\n  name: ${namespace}\n`);
    for (let app = 0; app < APPS_PER_TEAM; app++) {
      const name = `app-${team}-${app}`;
      write(join(folder, `${name}.yaml`), application(name, namespace, `1.${team}.${app}`, 8000 + app));
    }
  }
  return directory;
}

export function writeSmallProject(directory: string): string {
  write(join(directory, 'app.yaml'), application('web', 'default', '1.0.0', 8080));
  return directory;
}

/** A repository of charts, with one values file changed since its only commit. */
export function writeChangedCharts(directory: string, charts: number): string {
  const template = application('{{ .Chart.Name }}', '{{ .Release.Namespace }}', '{{ .Values.tag }}', 8080);
  for (let index = 0; index < charts; index++) {
    const name = `chart-${index}`;
    write(join(directory, name, 'Chart.yaml'), `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`);
    write(join(directory, name, 'values.yaml'), 'tag: 1.0.0\n');
    write(join(directory, name, 'templates', 'app.yaml'), template);
  }
  commitAll(directory);
  write(join(directory, 'chart-0', 'values.yaml'), 'tag: 1.0.1\n');
  return directory;
}

export function commitAll(directory: string): void {
  const settings = ['user.name=bench', 'user.email=bench@example.com', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], ['commit', '--no-verify', '--message', 'Add the files']]) {
    const flags = settings.flatMap((setting) => ['-c', setting]);
    execFileSync('git', [...flags, ...args], { cwd: directory, stdio: 'pipe' });
  }
}

export function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

function application(name: string, namespace: string, tag: string, port: number): string {
  const metadata = `metadata:
  name: ${name}
  namespace: ${namespace}
  labels:
    app: ${name}`;
  return `apiVersion: apps/v1
kind: Deployment
${metadata}
spec:
  replicas: 2
  selector:
    matchLabels:
      app: ${name}
  template:
    metadata:
      labels:
        app: ${name}
    spec:
      serviceAccountName: ${name}
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
      containers:
        - name: server
          image: registry.example.com/${name}:${tag}
          ports:
            - name: http
              containerPort: ${port}
          env:
            - name: PORT
              value: "${port}"
            - name: LOG_LEVEL
              value: info
          resources:
            requests:
              cpu: 100m
              memory: 64Mi
            limits:
              cpu: 500m
              memory: 256Mi
          readinessProbe:
            httpGet:
              path: /ready
              port: http
          livenessProbe:
            initialDelaySeconds: 10
            tcpSocket:
              port: http
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
${metadata}
spec:
  selector:
    app: ${name}
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: v1
kind: ServiceAccount
${metadata}
`;
}
