apiVersion: v1
kind: Service
metadata: {name: a-day}
spec: {sessionAffinity: ClientIP, sessionAffinityConfig: {clientIP: {timeoutSeconds: 86400}}, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: over-a-day}
spec:
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 86401}} # expect: builtin/invalid-service invalid
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: config-is-dropped}
spec: {sessionAffinityConfig: {clientIP: {timeoutSeconds: 0}}, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: policies}
spec:
  type: NodePort
  internalTrafficPolicy: Node # expect: builtin/invalid-service unsupported
  externalTrafficPolicy: local # expect: builtin/invalid-service unsupported
  trafficDistribution: PreferSameNode
  ports: [{port: 80}]
