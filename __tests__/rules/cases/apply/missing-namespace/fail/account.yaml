apiVersion: v1
kind: ServiceAccount
metadata: # expect: apply/missing-namespace required
  name: web
