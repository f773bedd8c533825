export function secretText(name, entries) {
  return `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\nstringData:\n  ${entries}\n`;
}

const CIPHERTEXT = 'ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]';

export const SOPS_SECRET = `${secretText('sops', `password: ${CIPHERTEXT}`)}sops:\n  mac: ${CIPHERTEXT}\n`;

export function chartOf(template, values = '') {
  return {
    'chart/Chart.yaml': 'apiVersion: v2\nname: app\nversion: 1.0.0\n',
    'chart/values.yaml': values,
    'chart/templates/all.yaml': template,
  };
}

/** Takes the values `host` and `token`. */
export const MADE_UP_PASSWORD = `
{{- $stored := lookup "v1" "Secret" .Release.Namespace "db" }}
{{- $password := randAlphaNum 16 }}
{{- if $stored }}{{ $password = $stored.data.password | b64dec }}{{ end }}
apiVersion: v1
kind: Secret
metadata: {name: db}
data:
  password: {{ $password | b64enc }}
  host: {{ .Values.host | b64enc }}
stringData:
  url: pg://app:{{ $password }}@{{ .Values.host }}
  {{- if .Values.token }}
  token: {{ randAlphaNum 20 | quote }}
  {{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: app}
spec:
  selector: {matchLabels: {app: app}}
  template:
    metadata:
      labels: {app: app}
      annotations:
        checksum/secret: {{ print $password .Values.host | sha256sum }}
    spec:
      containers:
        # The password is {{ $password }}.
        - {name: app, image: "example.com/app:1", env: [{name: PASSWORD, value: {{ quote $password }}}]}
`;

/** Takes the list `hooks`. As in most charts, the CA is in no Secret. Its webhooks match nothing. */
export const MADE_UP_WEBHOOK = `
{{- $ca := genCA "ca" 365 }}
{{- $cert := genSignedCert "hook" nil (list "hook.default.svc") 365 $ca }}
apiVersion: v1
kind: Secret
metadata: {name: tls}
type: kubernetes.io/tls
stringData:
  tls.crt: |
    {{- $cert.Cert | nindent 4 }}
data:
  tls.key: {{ $cert.Key | b64enc }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: made-up}
webhooks:
{{- range .Values.hooks }}
  - name: {{ . }}.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service: {name: hook, namespace: default}
      caBundle: {{ $ca.Cert | b64enc }}
{{- end }}
`;
