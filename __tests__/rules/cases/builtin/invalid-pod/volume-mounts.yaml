apiVersion: v1
kind: Pod
metadata: {name: names}
spec:
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts:
        - {name: cachee, mountPath: /a} # expect: builtin/invalid-pod notFound
        - {name: cachee, mountPath: /b}
        - {mountPath: /c} # expect: builtin/invalid-pod required
  volumes:
    - {name: cache, emptyDir: {}}
---
apiVersion: v1
kind: Pod
metadata: {name: no-volumes}
spec:
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts: [{name: cache, mountPath: /a}] # expect: builtin/invalid-pod notFound
---
apiVersion: v1
kind: Pod
metadata: {name: misnamed}
spec:
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts: [{name: cache, mountPath: /a}]
  volumes:
    - {name: Cache_Dir} # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: {name: repeated}
spec:
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts: [{name: spool, mountPath: /a}]
  volumes:
    - {name: cache}
    - {name: cache} # expect: builtin/invalid-pod duplicate
    - {emptyDir: {}} # expect: builtin/invalid-pod required
---
apiVersion: v1
kind: Pod
metadata: {name: paths}
spec:
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts:
        - {name: a, mountPath: /a}
        - {name: a, mountPath: /a/, subPath: ..a, subPathExpr: ""}
        - {name: a, mountPath: /a} # expect: builtin/invalid-pod duplicate
        - {name: a} # expect: builtin/invalid-pod required
        - {name: a, mountPath: /b, subPath: /etc} # expect: builtin/invalid-pod invalid
        - {name: a, mountPath: /c, subPathExpr: $(A)/../b} # expect: builtin/invalid-pod invalid
        - {name: a, mountPath: /d, subPath: a, subPathExpr: $(A)} # expect: builtin/invalid-pod forbidden
        - {name: a, mountPath: /e, mountPropagation: Shared} # expect: builtin/invalid-pod unsupported
        - {name: a, mountPath: /f, mountPropagation: Bidirectional} # expect: builtin/invalid-pod forbidden
        - {name: a, mountPath: /g, recursiveReadOnly: Enabled} # expect: builtin/invalid-pod forbidden
        - {name: a, mountPath: /h, readOnly: true, recursiveReadOnly: Always} # expect: builtin/invalid-pod unsupported
        - {name: a, mountPath: /i, readOnly: true, recursiveReadOnly: IfPossible, mountPropagation: HostToContainer} # expect: builtin/invalid-pod forbidden
  volumes:
    - {name: a}
---
apiVersion: v1
kind: Pod
metadata: {name: privileged}
spec:
  containers:
    - name: main
      image: example.com/main:1
      securityContext: {privileged: true}
      volumeMounts: [{name: a, mountPath: /a, mountPropagation: Bidirectional}]
  volumes:
    - {name: a}
---
apiVersion: v1
kind: Pod
metadata: {name: devices}
spec:
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts: [{name: a, mountPath: /a}]
      volumeDevices:
        - {name: a, devicePath: /dev/a} # expect: builtin/invalid-pod invalid
        - {name: b, devicePath: /a} # expect: builtin/invalid-pod duplicate
        - {name: c, devicePath: /dev/../c} # expect: builtin/invalid-pod invalid
        - {name: d} # expect: builtin/invalid-pod required
        - {name: e, devicePath: /dev/e}
        - {name: e, devicePath: /dev/f} # expect: builtin/invalid-pod duplicate
        - {name: scratch, devicePath: /dev/g} # expect: builtin/invalid-pod invalid
        - {name: absent, devicePath: /dev/h} # expect: builtin/invalid-pod notFound
  volumes:
    - {name: scratch}
    - {name: a, persistentVolumeClaim: {claimName: a}}
    - {name: b, persistentVolumeClaim: {claimName: b}}
    - {name: c, persistentVolumeClaim: {claimName: c}}
    - {name: d, persistentVolumeClaim: {claimName: d}}
    - {name: e, persistentVolumeClaim: {claimName: e}}
