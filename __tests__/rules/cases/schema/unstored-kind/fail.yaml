apiVersion: v1
kind: Binding # expect: schema/unstored-kind unsupported
metadata:
  name: web
target:
  kind: Node
  name: node-1
