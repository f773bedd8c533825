apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # expect: schema/missing-schema notFound
metadata:
  name: cured
spec:
  pools: [hangzhou]
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
    workloadTweaks:
      - pools: [hangzhou]
        tweaks: {containerImages: [{name: web, targetImage: nginx}]}
      - pools: [hangzhou]
        tweaks: {patches: [{operation: add, path: /spec/template/spec/containers/0/image, value: nginx}]}
---
apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet
metadata:
  name: cured-by-only-one
spec:
  pools: [hangzhou]
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web # expect: openyurt/invalid-app-set required
    workloadTweaks:
      - pools: [hangzhou]
        tweaks: {containerImages: [{name: web, targetImage: nginx}]}
      - pools: [hangzhou]
        tweaks: {replicas: 2}
---
apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet
metadata:
  name: cured-elsewhere
spec:
  pools: [hangzhou]
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: nginx
                  volumeMounts:
                    - {name: data, mountPath: /data}
    workloadTweaks:
      - pools: [hangzhou]
        tweaks: {patches: [{operation: add, path: /spec/template/spec/volumes, value: [{name: data, emptyDir: {}}]}]}
---
apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet
metadata:
  name: cured-by-removal
spec:
  pools: [hangzhou]
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: nginx
                  volumeMounts:
                    - {name: data, mountPath: /data}
    workloadTweaks:
      - pools: [hangzhou]
        tweaks: {patches: [{operation: remove, path: /spec/template/spec/containers/0/volumeMounts/0, value: null}]}
---
apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet
metadata:
  name: patched-in-vain
spec:
  pools: [hangzhou]
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: nginx
                  volumeMounts:
                    - {name: data, mountPath: /data} # expect: openyurt/invalid-app-set notFound
    workloadTweaks:
      - pools: [hangzhou]
        tweaks: {patches: [{operation: add, path: /spec/template/spec/containers/-, value: {name: log, image: busybox}}]}
---
apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet
metadata:
  name: patch-does-not-fit
spec:
  pools: [hangzhou]
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: nginx
                  volumeMounts:
                    - {name: data, mountPath: /data}
    workloadTweaks:
      - pools: [hangzhou]
        tweaks: {patches: [{operation: replace, path: /spec/template/spec/containers/7/image, value: nginx}]}
---
apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet
metadata:
  name: replicas
spec:
  pools: [hangzhou]
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          replicas: -1
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: nginx:1.27
    workloadTweaks:
      - pools: [hangzhou]
        tweaks: {replicas: 1}
      - pools: [hangzhou]
        tweaks: {replicas: -2} # expect: openyurt/invalid-app-set invalid
