apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
  topologySpreadConstraints:
    - maxSkew: 1 # expect: builtin/ineffective-field required
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
