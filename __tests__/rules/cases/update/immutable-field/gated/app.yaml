# kubernetes-version: 1.34
apiVersion: v1
kind: Pod
metadata:
  name: removed
spec:
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts:
        - {name: data, mountPath: /data}
  volumes:
    - {name: data, emptyDir: {}}
---
apiVersion: v1
kind: Pod
metadata:
  name: added
spec:
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts:
        - {name: model, mountPath: /model}
        - {name: data, mountPath: /data}
  volumes:
    - {name: model, image: {reference: example.com/model:1}} # expect: schema/disabled-field unsupported
    - {name: data, emptyDir: {}}
---
apiVersion: v1
kind: Pod
metadata:
  name: moved
spec:
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts:
        - {name: model, mountPath: /model}
        - {name: data, mountPath: /data}
  volumes:
    - {name: model, image: {reference: example.com/model:1}} # expect: schema/disabled-field unsupported
    - {name: data, emptyDir: {}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: removed
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/main:1}]
      volumes:
        - {name: data, emptyDir: {}}
---
apiVersion: v1
kind: Pod
metadata:
  name: signal
spec:
  containers:
    - name: main
      image: example.com/main:1
      lifecycle: {stopSignal: SIGINT} # expect: schema/disabled-field unsupported
      volumeMounts:
        - {name: data, mountPath: /data}
  volumes:
    - {name: data, emptyDir: {}}
---
apiVersion: v1
kind: Pod
metadata:
  name: loses-image
spec:
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts:
        - {name: data, mountPath: /data}
  volumes:
    - {name: model} # expect: update/immutable-field forbidden
    - {name: data, emptyDir: {}}
---
apiVersion: v1
kind: Pod
metadata:
  name: gains-image
spec:
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts:
        - {name: data, mountPath: /data}
  volumes:
    - {name: model, image: {reference: example.com/model:1}} # expect: update/immutable-field forbidden # expect: schema/disabled-field unsupported
    - {name: data, emptyDir: {}}
---
apiVersion: v1
kind: Pod
metadata:
  name: changed-beside
spec:
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts:
        - {name: data, mountPath: /data}
  volumes:
    - {name: data, emptyDir: {medium: Memory}} # expect: update/immutable-field forbidden
