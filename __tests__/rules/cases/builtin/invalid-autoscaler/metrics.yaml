apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: metrics}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}
  maxReplicas: 3
  metrics:
    - {type: Resource, resource: {name: anything, target: {type: Value, averageValue: 1}}}
    - {type: Resource, resource: {name: cpu, target: {type: Value, value: 1}}} # expect: builtin/invalid-autoscaler required
    - {type: Resource, resource: {name: cpu, target: {type: Value, averageValue: 1, averageUtilization: 1}}} # expect: builtin/invalid-autoscaler forbidden
    - {type: Pods, resource: {name: cpu}} # expect: builtin/invalid-autoscaler required
    - {type: pods, pods: {}} # expect: builtin/invalid-autoscaler unsupported
    - {type: Pods, pods: {metric: {name: a}, target: {type: Value, averageValue: 1}}, object: {}} # expect: builtin/invalid-autoscaler forbidden
    - {type: Pods, pods: {metric: {name: a/b}, target: {type: Value, averageValue: 1}}} # expect: builtin/invalid-autoscaler invalid
    - {type: External, external: {metric: {name: a}, target: {type: Value, value: 0}}} # expect: builtin/invalid-autoscaler invalid
    - {type: External, external: {metric: {name: a}}} # expect: builtin/invalid-autoscaler required
    - {type: Object, object: {metric: {name: a}, target: {type: Value, value: 1, averageValue: 1}}} # expect: builtin/invalid-autoscaler required
    - {type: ContainerResource, containerResource: {name: gpu, container: a, target: {type: Value, averageValue: 1}}} # expect: builtin/invalid-autoscaler invalid
