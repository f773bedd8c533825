apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: a
      interval: 1.5m # expect: prometheus/invalid-rule invalid
      query_offset: '' # expect: prometheus/invalid-rule invalid
      labels:
        __name__: a # expect: prometheus/invalid-rule forbidden
    - name: a # expect: prometheus/invalid-rule duplicate
      interval: ''
    - name: '' # expect: prometheus/invalid-rule required
      rules:
        - alert: Both
          record: both # expect: prometheus/invalid-rule forbidden
          expr: up
        - expr: up # expect: prometheus/invalid-rule required
        - alert: Empty
          expr: '' # expect: prometheus/invalid-rule required
          for: ''
          keep_firing_for: 300y # expect: prometheus/invalid-rule invalid
        - record: up{job="a"} # expect: prometheus/invalid-rule invalid
          expr: 1
          for: 0s
          annotations: {}
        - record: annotated
          expr: up
          annotations: # expect: prometheus/invalid-rule forbidden
            summary: text
