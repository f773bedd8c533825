apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: bakery
spec:
  selector:
    matchLabels:
      app: bakery
  endpoints:
    - port: metrics
      interval: 30s
      scrapeTimeout: 10s
      relabelings:
        - sourceLabels: [__meta_kubernetes_pod_node_name]
          regex: (.+)\.example\.com
          targetLabel: node
        - action: labelmap
          regex: __meta_kubernetes_pod_label_(shop|oven)
          replacement: pod_$1
        - action: hashmod
          sourceLabels: [__address__]
          modulus: 2
          targetLabel: __tmp_shard
    - port: admin
      interval: 1m
      metricRelabelings:
        - action: drop
          sourceLabels: [__name__, le]
          regex: bake_seconds_bucket;(0\.1|[2-4]0)
        - action: labeldrop
          regex: (batch|order)_id
