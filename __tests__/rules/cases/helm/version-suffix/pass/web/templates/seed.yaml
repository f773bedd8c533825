apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  labels:
    chart: web-{{ .Chart.Version | replace "+" "_" }}
