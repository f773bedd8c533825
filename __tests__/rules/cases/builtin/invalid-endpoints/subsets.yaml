# kubernetes-version: 1.32
apiVersion: v1
kind: Endpoints
metadata: {name: database}
subsets:
  - ports: [{port: 80}] # expect: builtin/invalid-endpoints required
  - notReadyAddresses:
      - {ip: 0.0.0.0} # expect: builtin/invalid-endpoints invalid
      - {ip: "::1"} # expect: builtin/invalid-endpoints invalid
      - {ip: "fe80::1"} # expect: builtin/invalid-endpoints invalid
      - {ip: 224.0.0.1} # expect: builtin/invalid-endpoints invalid
      - {ip: 224.0.1.1}
      - {ip: 192.0.2.1, hostname: a.b} # expect: builtin/invalid-endpoints invalid
      - {ip: 192.0.2.2, nodeName: ""} # expect: builtin/invalid-endpoints invalid
    ports:
      - {name: sql, port: 5432}
      - {port: 5433} # expect: builtin/invalid-endpoints required
