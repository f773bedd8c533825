# kubernetes-version: 1.36
apiVersion: networking.k8s.io/v1 # expect: schema/unverified-release unsupported
kind: NetworkPolicy
metadata:
  name: office
spec:
  podSelector: {}
  ingress:
    - from:
        - ipBlock:
            cidr: 192.0.2.0/24
