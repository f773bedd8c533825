apiVersion: v1
kind: Pod
metadata:
  name: web
  finalizers:
    - example.com/cleanup
    - example.com/cleanup # expect: builtin/duplicate-entry duplicate
spec:
  imagePullSecrets:
    - name: registry
    - name: registry # expect: builtin/duplicate-entry duplicate
  hostAliases:
    - {ip: 192.0.2.1, hostnames: [a]}
    - {ip: 192.0.2.1, hostnames: [b]} # expect: builtin/duplicate-entry duplicate
  containers:
    - name: web
      image: web
      ports:
        - {containerPort: 53}
        - {containerPort: 53, protocol: UDP}
        - {containerPort: 53, protocol: TCP} # expect: builtin/duplicate-entry duplicate
      env:
        - {name: OPTIONS, value: -a}
        - {name: OPTIONS, value: $(OPTIONS) -b} # expect: builtin/duplicate-entry duplicate
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web}
secrets:
  - {namespace: shop} # expect: builtin/duplicate-entry required
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web}
addressType: IPv4
endpoints:
  - addresses: [192.0.2.1, 192.0.2.1] # expect: builtin/duplicate-entry duplicate
