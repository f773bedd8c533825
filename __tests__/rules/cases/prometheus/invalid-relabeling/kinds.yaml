apiVersion: monitoring.coreos.com/v1
kind: PodMonitor # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  podMetricsEndpoints:
    - relabelings:
        - sourceLabels: [a] # expect: prometheus/invalid-relabeling required
        - action: HashMod # expect: prometheus/invalid-relabeling required
          targetLabel: shard
        - action: lowercase
          targetLabel: a
          replacement: b # expect: prometheus/invalid-relabeling forbidden
        - action: keepequal
          targetLabel: a
          regex: (.*)
          separator: ',' # expect: prometheus/invalid-relabeling forbidden
        - action: labeldorp # expect: prometheus/invalid-relabeling unsupported
        - action: labelkeep
          sourceLabels: []
          replacement: $1
---
apiVersion: monitoring.coreos.com/v1
kind: Probe # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  targets:
    staticConfig:
      relabelingConfigs:
        - action: keep
          regex: (?!a).* # expect: prometheus/invalid-relabeling invalid
---
apiVersion: monitoring.coreos.com/v1alpha1
kind: ScrapeConfig # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  relabelings:
    - action: labelmap
      replacement: '' # expect: prometheus/invalid-relabeling invalid
---
apiVersion: monitoring.coreos.com/v1
kind: Prometheus # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  remoteWrite:
    - url: https://metrics.example.com/write
      writeRelabelConfigs:
        - action: drop
          regex: (a|b # expect: prometheus/invalid-relabeling invalid
