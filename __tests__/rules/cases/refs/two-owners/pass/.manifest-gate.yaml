targets:
  - {name: api, paths: [api.yaml], cluster: prod}
  - {name: web, paths: [web.yaml], cluster: prod}
