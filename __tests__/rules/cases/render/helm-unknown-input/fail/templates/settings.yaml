apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  cluster: {{ (lookup "v1" "Namespace" "" "kube-system").metadata.uid }} # expect: render/helm-unknown-input unsupported
