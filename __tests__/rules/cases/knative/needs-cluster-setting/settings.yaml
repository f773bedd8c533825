apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/initial-scale: "0" # expect: knative/needs-cluster-setting invalid
        autoscaling.knative.dev/metric: cpu # expect: knative/needs-cluster-setting unsupported
    spec:
      containerConcurrency: 1001 # expect: knative/needs-cluster-setting invalid
      hostNetwork: false
      securityContext: {}
      nodeSelector: { disk: ssd } # expect: knative/needs-cluster-setting unsupported
      containers:
        - image: example.com/web:1
          ports: [{ containerPort: 8080 }]
          env:
            - { name: POD, valueFrom: { fieldRef: { fieldPath: metadata.name } } } # expect: knative/needs-cluster-setting unsupported
          securityContext: { capabilities: { add: [NET_ADMIN] } } # expect: knative/needs-cluster-setting unsupported
          volumeMounts: [{ name: data, mountPath: /data }]
        - image: example.com/proxy:1
          livenessProbe: { tcpSocket: { port: 9000 } } # expect: knative/needs-cluster-setting unsupported
      volumes:
        - { name: data, persistentVolumeClaim: { claimName: data } } # expect: knative/needs-cluster-setting unsupported
---
apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata:
  name: web.svc.cluster.local # expect: knative/needs-cluster-setting invalid
spec:
  ref: { apiVersion: serving.knative.dev/v1, kind: Service, name: web }
