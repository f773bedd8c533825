apiVersion: v2
name: web
version: 1.0.0
dependencies:
  - name: db
    version: 1.0.0
    repository: file://database # expect: render/helm-dependency notFound
