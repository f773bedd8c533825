apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: Restricted # expect: pod-security/invalid-label unsupported
    pod-security.kubernetes.io/enforce-version: '1.30' # expect: pod-security/invalid-label invalid
