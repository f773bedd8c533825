apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: { name: till }
spec:
  scaleTargetRef: { apiVersion: v1, kind: ReplicationController, name: till }
  minReplicas: 2
  maxReplicas: 4
  targetCPUUtilizationPercentage: 60
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: shop }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: shop }
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } } }
    - type: ContainerResource
      containerResource: { name: memory, container: main, target: { type: AverageValue, averageValue: 200Mi } }
    - type: Pods
      pods:
        metric: { name: baskets, selector: { matchLabels: { state: open } } }
        target: { type: AverageValue, averageValue: "30" }
    - type: Object
      object:
        describedObject: { apiVersion: v1, kind: Service, name: shop }
        metric: { name: visits }
        target: { type: Value, value: 2k }
    - { type: External, external: { metric: { name: backlog }, target: { type: Value, value: "100" } } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: ledger }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: StatefulSet, name: ledger }
  maxReplicas: 5
  behavior:
    scaleUp:
      selectPolicy: Min
      stabilizationWindowSeconds: 30
      tolerance: 50m
      policies: [{ type: Pods, value: 1, periodSeconds: 60 }, { type: Percent, value: 50, periodSeconds: 1800 }]
    scaleDown: { selectPolicy: Disabled }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: shop }
spec:
  minAvailable: 50%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: { matchLabels: { app: shop }, matchExpressions: [{ key: track, operator: In, values: [stable] }] }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: ledger }
spec: { maxUnavailable: 1, unhealthyPodEvictionPolicy: IfHealthyBudget, selector: {} }
