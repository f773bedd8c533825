apiVersion: argoproj.io/v1alpha1
kind: Application # expect: schema/missing-schema notFound
metadata:
  name: cache
spec:
  source:
    repoURL: https://example.com/shop/deploy.git
    path: cache
