apiVersion: v1
kind: Pod
metadata: {name: malformed}
spec:
  containers: [{name: app, image: "app:1"}]
  hostname: web.example # expect: builtin/invalid-pod invalid
  subdomain: Shop # expect: builtin/invalid-pod invalid
  dnsPolicy: ClusterOnly # expect: builtin/invalid-pod unsupported
  hostAliases:
    - {ip: db.example.com} # expect: builtin/invalid-pod invalid
    - {hostnames: [db]} # expect: builtin/invalid-pod required
    - {ip: 192.0.2.1, hostnames: [my_db]} # expect: builtin/invalid-pod invalid
  dnsConfig:
    nameservers: [192.0.2.1, 192.0.2.2, 192.0.2.3, 192.0.2.4] # expect: builtin/invalid-pod tooLong
    options: [{value: "2"}] # expect: builtin/invalid-pod required
    searches:
      - .
      - example.com.
      - _sip.a_b.example.com
      - a_.example.com # expect: builtin/invalid-pod invalid
      - example..com # expect: builtin/invalid-pod invalid
      - "" # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: {name: no-config}
spec: # expect: builtin/invalid-pod required
  containers: [{name: app, image: "app:1"}]
  dnsPolicy: None
---
apiVersion: v1
kind: Pod
metadata: {name: no-server}
spec:
  containers: [{name: app, image: "app:1"}]
  dnsPolicy: None
  dnsConfig: {searches: [example.com]} # expect: builtin/invalid-pod required
---
apiVersion: v1
kind: Pod
metadata: {name: long}
spec:
  containers: [{name: app, image: "app:1"}]
  dnsConfig:
    nameservers: ["192.0.2.1:53"] # expect: builtin/invalid-pod invalid
    searches: [&long aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long, *long] # expect: builtin/invalid-pod tooLong
---
apiVersion: v1
kind: Pod
metadata: {name: many}
spec:
  containers: [{name: app, image: "app:1"}]
  dnsConfig:
    searches: [a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a] # expect: builtin/invalid-pod tooLong
