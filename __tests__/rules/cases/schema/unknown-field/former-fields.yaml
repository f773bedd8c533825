apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  defaultBackend:
    serviceName: web # expect: schema/unknown-field unsupported
    servicePort: 80 # expect: schema/unknown-field unsupported
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
spec:
  maxReplicas: 2
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  metrics:
    - type: Resource
      resource:
        name: cpu
        targetAverageUtilization: 50 # expect: schema/unknown-field unsupported
    - type: Pods
      pods:
        metricName: rps # expect: schema/unknown-field unsupported
        targetAverageValue: 5 # expect: schema/unknown-field unsupported
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: nginx
  resourceClaims:
    - name: gpu
      source: {resourceClaimName: gpu} # expect: schema/unknown-field unsupported
