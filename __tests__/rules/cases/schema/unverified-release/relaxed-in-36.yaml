# kubernetes-version: 1.36
apiVersion: v1 # expect: schema/unverified-release unsupported
kind: Service
metadata: {name: 3d}
spec: {ports: [{port: 80}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: 3d}
spec: {defaultBackend: {service: {name: 3d, port: {number: 80}}}}
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  volumes:
    - {name: model, image: {pullPolicy: Always}} # expect: builtin/invalid-pod required
  initContainers:
    - name: sidecar
      image: busybox
      restartPolicy: Always
      restartPolicyRules:
        - {action: RestartAllContainers, exitCodes: {operator: NotIn, values: [0]}}
  containers:
    - name: web # expect: builtin/invalid-pod required
      image: nginx
      restartPolicyRules:
        - {action: Restart} # expect: builtin/invalid-pod required
status:
  allocatedResources: {cpu: 2}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: gpus}
spec:
  driver: gpu.example.com
  pool: {name: gpus, resourceSliceCount: 1}
  perDeviceNodeSelection: true
  devices: [{name: gpu-0, nodeName: node-1}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata: {name: sidecar}
spec: {policyName: sidecar}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {name: sidecar}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  reinvocationPolicy: Always # expect: builtin/invalid-mutating-policy unsupported
  mutations: [{patchType: JSONPatch, jsonPatch: {expression: "[JSONPatch{op: 'remove', path: '/spec/hostname'}]"}}]
