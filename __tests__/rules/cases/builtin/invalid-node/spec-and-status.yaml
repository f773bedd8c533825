apiVersion: v1
kind: Node
metadata: {name: taints}
spec:
  taints:
    - {key: gpu, effect: NoSchedule}
    - {key: gpu, effect: NoExecute}
    - {key: gpu, value: other, effect: NoSchedule} # expect: builtin/invalid-node duplicate
    - {key: old} # expect: builtin/invalid-node required
---
apiVersion: v1
kind: Node
metadata: {name: single-range}
spec: {podCIDR: 10.244.0.0} # expect: builtin/invalid-node invalid
---
apiVersion: v1
kind: Node
metadata: {name: listed-range}
spec: {podCIDRs: [10.244.0.0]} # expect: builtin/invalid-node invalid
---
apiVersion: v1
kind: Node
metadata: {name: one-family}
spec: {podCIDRs: [10.244.0.0/24, 10.244.1.0/24]} # expect: builtin/invalid-node duplicate
---
apiVersion: v1
kind: Node
metadata: {name: list-is-dropped}
spec: {podCIDR: 10.244.0.0/24, podCIDRs: [nonsense]}
---
apiVersion: v1
kind: Node
metadata: {name: amounts}
status:
  capacity:
    cpu: "-1" # expect: builtin/invalid-node invalid
    pods: "1.5" # expect: builtin/invalid-node invalid
