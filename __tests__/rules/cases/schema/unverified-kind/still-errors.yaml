# kubernetes-version: 1.99
apiVersion: v1 # expect: schema/unverified-release unsupported
kind: Namespace
metadata: {name: shop}
---
apiVersion: apps/v1beta1 # expect: schema/removed-api unsupported
kind: Deployment
metadata: {name: web}
---
apiVersion: apps # expect: schema/unknown-kind unsupported
kind: Deployment
metadata: {name: api}
