apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: bakery
spec:
  groups:
    - name: records
      interval: 1m
      rules:
        - record: oven:loaves:rate5m
          expr: sum by (oven) (rate(loaves_total{job="bakery", kind!~"test-.*"}[5m]))
          labels:
            team: ovens
        - record: oven:bake_seconds:p90
          expr: |
            # Buckets are cumulative.
            histogram_quantile(0.9, sum(rate(bake_seconds_bucket[10m])) without (instance, pod))
        - record: shop:flour:ratio
          expr: flour_grams / on (shop) group_left (region) max by (shop, region) (silo_capacity_grams)
        - record: shop:orders:growth
          expr: (orders_total - orders_total offset 1w) / clamp_min(orders_total offset 1w, 1) * 100
        - record: shop:busiest
          expr: topk(3, max_over_time(sum by (shop) (queue_length)[1h:5m] @ end()))
        - record: oven:named
          expr: label_replace(oven_info, "line", "$1", "oven", `(\w+)-\d+`) unless ignoring (line) oven_retired
        - record: shop:open
          expr: vector(scalar(hour()) >= bool 6) * -1 ^ 2 + time() % 6e1
        - record: shop:recipes
          expr: count_values('recipe', round({__name__=~"recipe_.+", shop!=""}, 0.5))
    - name: alerts
      rules:
        - alert: OvenIsCold
          expr: avg_over_time(oven_celsius{state="baking"}[15m]) < 180 and on (oven) oven_door_closed == 1
          for: 10m
          labels:
            severity: "{{ if lt $value 100.0 }}page{{ else if lt $value 150.0 }}ticket{{ else }}none{{ end }}"
          annotations:
            summary: Oven {{ $labels.oven }} is at {{ $value | printf "%.1f" }} degrees.
            link: '{{ $externalURL }}/graph?shop={{ index .Labels "shop" | urlquery }}'
        - alert: FlourRunsOut
          expr: predict_linear(flour_grams[6h], 24 * 3600) < 0 or absent(flour_grams{shop="main"})
          for: 1h30m
          annotations:
            summary: '{{ with printf "flour_grams{shop=%q}" $labels.shop | query }}{{ . | first | value | humanize }}g{{ end }} left'
            silos: |
              {{- /* One line for each silo. */ -}}
              {{ range $index, $silo := query "silo_grams" | sortByLabel "silo" -}}
                {{ $index }}: {{ $silo.Labels.silo }} has {{ (humanize1024 $silo.Value) }}
              {{ else }}none{{ end }}
        - alert: DeliveryIsLate
          expr: time() - max(delivery_timestamp_seconds) by (van) > 2 * 60 * 60
          annotations:
            summary: '{{ define "van" }}van {{ .van | toUpper }}{{ end }}{{ template "van" $labels }} is late'
            details: '{{ $late := humanizeDuration $value }}By {{ $late }}, at {{ reReplaceAll `:\d+` "" $labels.instance }}.'
