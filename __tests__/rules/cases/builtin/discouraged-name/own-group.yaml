apiVersion: tools.example.com/v1
kind: Release # expect: schema/missing-schema notFound
metadata:
  name: web
  finalizers:
    - cleanup.tools.example.com
    - cleanup # expect: builtin/discouraged-name invalid
