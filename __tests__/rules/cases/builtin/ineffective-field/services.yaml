apiVersion: v1
kind: Service
metadata: {name: headless}
spec:
  clusterIP: None
  externalIPs: [192.0.2.1] # expect: builtin/ineffective-field forbidden
  loadBalancerIP: 192.0.2.2 # expect: builtin/ineffective-field forbidden
  sessionAffinity: ClientIP # expect: builtin/ineffective-field forbidden
---
apiVersion: v1
kind: Service
metadata: {name: plain-headless}
spec: {clusterIP: None, sessionAffinity: None}
---
apiVersion: v1
kind: Service
metadata: {name: alias}
spec:
  type: ExternalName
  externalName: db.example.com
  externalIPs: [192.0.2.1] # expect: builtin/ineffective-field forbidden
---
apiVersion: v1
kind: Service
metadata: {name: no-alias}
spec:
  ports: [{port: 80}]
  externalName: db.example.com # expect: builtin/ineffective-field forbidden
