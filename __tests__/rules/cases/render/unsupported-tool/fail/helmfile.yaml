releases: # expect: render/unsupported-tool unsupported
  - name: web
    chart: example/web
