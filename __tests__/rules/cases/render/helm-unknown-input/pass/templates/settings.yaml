apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  cluster: {{ lookup "v1" "Namespace" "" "kube-system" | dig "metadata" "uid" "unknown" }}
