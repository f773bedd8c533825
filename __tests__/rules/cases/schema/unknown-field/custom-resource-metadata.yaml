apiVersion: unknown.example.com/v1
kind: Widget # expect: schema/missing-schema notFound
metadata:
  name: small
  lables: # expect: schema/unknown-field unsupported
    app: web
