apiVersion: argoproj.io/v1alpha1
kind: Application # expect: schema/missing-schema notFound
metadata:
  name: web
spec:
  project: shop
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://example.com/shop/deploy
    path: web
