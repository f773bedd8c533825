helmCharts: # expect: argo-cd/helm-not-enabled unsupported
  - name: web
    releaseName: web
