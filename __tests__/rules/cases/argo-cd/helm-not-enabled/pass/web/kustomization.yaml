helmCharts:
  - name: web
    releaseName: web
