apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data:
  mode: slow
  mode: ${MODE} # manifest-gate: ignore yaml/duplicate-key -- on the line, with a reason
  size: small
  # manifest-gate: ignore yaml/*
  # Another comment may stand between.
  size: large
---
apiVersion: v1
kind: ServiceAccount
# manifest-gate: ignore policy/owner, schema/unknown-field -- several rules
metadata: {name: robot, team: shop}
