# kubernetes-version: 1.35
apiVersion: v1 # expect: schema/unverified-release unsupported
kind: Pod
metadata: {name: web}
spec:
  hostnameOverride: web.example.com
  workloadRef: {name: web, podGroup: all} # expect: schema/disabled-field unsupported
  volumes:
    - {name: model, image: {reference: example.com/model:1}}
    - {name: settings, emptyDir: {}}
  initContainers:
    - {name: prepare, image: busybox, restartPolicy: Never}
    - name: sidecar
      image: busybox
      restartPolicy: Always
      restartPolicyRules: # expect: builtin/invalid-pod forbidden
        - {action: Restart, exitCodes: {operator: In, values: [42]}}
  containers:
    - name: web
      image: nginx
      restartPolicy: Never
      restartPolicyRules:
        - {action: Restart, exitCodes: {operator: In, values: [42]}}
        - {action: RestartAllContainers, exitCodes: {operator: In, values: [43]}} # expect: builtin/invalid-pod unsupported
      volumeMounts: [{name: model, mountPath: /model}]
      env:
        - name: MODE
          valueFrom: {fileKeyRef: {volumeName: settings, path: env, key: MODE}}
---
apiVersion: v1
kind: Service
metadata:
  name: 3d # expect: builtin/invalid-name invalid
spec: {ports: [{port: 80}]}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: disk.example.com}
spec:
  tokenRequests: [{audience: disk}]
  serviceAccountTokenInSecrets: true
---
apiVersion: admissionregistration.k8s.io/v1 # expect: schema/unknown-kind unsupported
kind: MutatingAdmissionPolicyBinding
metadata: {name: sidecar}
spec: {policyName: sidecar}
