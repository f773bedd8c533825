apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - {name: web, image: web, ports: [{name: http, containerPort: 80}]}
    - name: proxy
      image: proxy
      startupProbe: {tcpSocket: {port: 80}}
      livenessProbe: {tcpSocket: {port: http}} # expect: builtin/unknown-port-name notFound
      lifecycle: {preStop: {httpGet: {port: http}}} # expect: builtin/unknown-port-name notFound
