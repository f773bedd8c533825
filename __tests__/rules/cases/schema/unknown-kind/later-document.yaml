# A document may be only a comment, or empty.
---
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
# Nothing here either.
---
apiVersion: v1
kind: configmap # expect: schema/unknown-kind unsupported
metadata: {name: web}
