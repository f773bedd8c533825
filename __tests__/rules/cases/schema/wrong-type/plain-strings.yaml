apiVersion: v1
kind: ConfigMap
metadata: {name: release, creationTimestamp: null}
data:
  day: 2024-02-29
  instant: 2024-02-29T08:15:00Z
  clock: 08:15:00
  notes: |
    ---
    -----BEGIN NOTES-----
    ---
---
apiVersion: v1
kind: ConfigMap
metadata: {name: switches}
data:
  quoted: "off"
  bare: off # expect: schema/wrong-type invalid
