apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  endpoints:
    - relabelings:
        - targetLabel: pod-name # expect: prometheus/utf8-name invalid
        - targetLabel: pod_${1}
        - action: labelmap
          replacement: k8s.$1 # expect: prometheus/utf8-name invalid
        - action: keep
          targetLabel: not-read
