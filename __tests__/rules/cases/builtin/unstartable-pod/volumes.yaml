apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      env:
        - {name: POD, value: a}
        - {name: OWN, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
        - {name: PEER, valueFrom: {resourceFieldRef: {containerName: proxy, resource: limits.cpu}}}
        - {name: LOST, valueFrom: {resourceFieldRef: {containerName: app, resource: limits.cpu}}} # expect: builtin/unstartable-pod notFound
      volumeMounts:
        - {name: cache, mountPath: /a, subPathExpr: $(POD)/$$(KEPT)/$(DB_SERVICE_HOST)}
        - {name: cache, mountPath: /b, subPathExpr: $(POD_NAME)} # expect: builtin/unstartable-pod notFound
        - {name: facts, mountPath: /c}
    - name: proxy
      image: example.com/proxy:1
      envFrom: [{configMapRef: {name: settings}}]
      volumeMounts:
        - {name: fast, mountPath: /a, subPathExpr: $(POD_NAME)}
  volumes:
    - {name: cache, emptyDir: {medium: memory}} # expect: builtin/unstartable-pod unsupported
    - {name: fast, emptyDir: {medium: Memory}}
    - {name: unused, emptyDir: {medium: disk}}
    - name: facts
      downwardAPI:
        items:
          - {path: cpu, resourceFieldRef: {containerName: app, resource: limits.cpu}} # expect: builtin/unstartable-pod notFound
