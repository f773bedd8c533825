apiVersion: argoproj.io/v1alpha1
kind: Application # expect: schema/missing-schema notFound
metadata:
  name: cache
spec:
  source:
    repoURL: https://charts.example.com
    chart: redis
    targetRevision: ${REDIS_VERSION} # expect: render/not-followed unsupported
