apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec:
  policyTypes: [ingress] # expect: builtin/invalid-network-policy unsupported
  egress:
    - to:
        - {} # expect: builtin/invalid-network-policy required
        - {podSelector: {}, namespaceSelector: {}}
        - {podSelector: {}, ipBlock: {cidr: 10.0.0.0/8}} # expect: builtin/invalid-network-policy forbidden
        - ipBlock: {cidr: 10.0.0.1} # expect: builtin/invalid-network-policy invalid
        - ipBlock: {cidr: 10.0.0.0/8, except: [10.0.0.0/8]} # expect: builtin/invalid-network-policy invalid
        - ipBlock: {cidr: "::/0", except: [10.0.0.0/8]} # expect: builtin/invalid-network-policy invalid
        - podSelector: {matchExpressions: [{key: app, operator: In}]} # expect: builtin/invalid-network-policy required
      ports:
        - {port: 80, endPort: 80}
        - {port: 80, endPort: 79} # expect: builtin/invalid-network-policy invalid
        - {port: http, endPort: 90} # expect: builtin/invalid-network-policy invalid
        - {endPort: 90} # expect: builtin/invalid-network-policy invalid
        - {port: 0} # expect: builtin/invalid-network-policy invalid
        - {protocol: ICMP} # expect: builtin/invalid-network-policy unsupported
