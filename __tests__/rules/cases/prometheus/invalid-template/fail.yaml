apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: queue_length > 500
          annotations:
            summary: '{{ $value | humanise }} orders are waiting.' # expect: prometheus/invalid-template invalid
            description: |
              The queue is in {{ $labels.namespace }}.
              Its shop is {{ $label.shop }}. # expect: prometheus/invalid-template invalid
