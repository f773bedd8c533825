# kubernetes-version: 1.99
apiVersion: apps/v1 # expect: schema/unverified-release unsupported
kind: FleetSet # expect: schema/unverified-kind unsupported # expect: schema/missing-schema notFound
metadata:
  name: web
