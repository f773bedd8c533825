apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: node-1}
spec:
  drivers:
    - {name: a, nodeID: a, allocatable: {count: 0}}
    - {name: a, nodeID: a} # expect: builtin/invalid-csi-node duplicate
    - {name: b, nodeID: a, allocatable: {count: -1}} # expect: builtin/invalid-csi-node invalid
    - {name: c, nodeID: a, topologyKeys: [zone, zone]} # expect: builtin/invalid-csi-node duplicate
    - {name: d, nodeID: a, topologyKeys: [a/b/c]} # expect: builtin/invalid-csi-node invalid
