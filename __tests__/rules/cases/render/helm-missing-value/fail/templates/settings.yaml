apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: {{ required "set host" .Values.host }} # expect: render/helm-missing-value required
