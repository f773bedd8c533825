apiVersion: argoproj.io/v1alpha1
kind: AppProject # expect: schema/missing-schema notFound
metadata:
  name: shop
spec:
  sourceRepos: [https://example.com/shop/*]
  destinations:
    - {name: in-cluster, namespace: shop}
  clusterResourceWhitelist:
    - {group: "", kind: Namespace}
