# kubernetes-version: 1.29
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  trafficDistribution: PreferClose # expect: schema/unknown-field unsupported
  ports:
    - port: 80
