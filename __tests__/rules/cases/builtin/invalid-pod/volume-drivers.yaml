apiVersion: v1
kind: Pod
metadata: {name: drivers}
spec:
  containers: [{name: main, image: example.com/main:1}]
  volumes:
    - {name: iqn, iscsi: {targetPortal: example.com, iqn: iqn.2024-01.com.example}} # expect: builtin/invalid-pod invalid
    - {name: eui, iscsi: {targetPortal: example.com, iqn: eui.0123456789abcdef, lun: 255}}
    - {name: lun, iscsi: {targetPortal: example.com, iqn: eui.0123456789abcdef, lun: 256}} # expect: builtin/invalid-pod invalid
    - {name: chap, iscsi: {targetPortal: example.com, iqn: eui.0123456789abcdef, chapAuthSession: true}} # expect: builtin/invalid-pod required
    - name: vvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvvv # expect: builtin/invalid-pod tooLong
      iscsi: {targetPortal: example.com, iqn: eui.0123456789abcdef, initiatorName: "iqn.2024-01.com.example:node"}
    - {name: fc-neither, fc: {}} # expect: builtin/invalid-pod required
    - {name: fc-both, fc: {targetWWNs: [a], lun: 0, wwids: [a]}} # expect: builtin/invalid-pod forbidden
    - {name: fc-lun, fc: {targetWWNs: [a]}} # expect: builtin/invalid-pod required
    - {name: gce, gcePersistentDisk: {pdName: a, partition: 256}} # expect: builtin/invalid-pod invalid
    - {name: aws, awsElasticBlockStore: {partition: 1}} # expect: builtin/invalid-pod required
    - {name: azure, azureDisk: {diskName: a, diskURI: /subscriptions/1}} # expect: builtin/invalid-pod invalid
    - {name: managed, azureDisk: {diskName: a, diskURI: /subscriptions/1, kind: managed}} # expect: builtin/invalid-pod unsupported
    - {name: flex, flexVolume: {driver: a, options: {node.k8s.io/a: b}}} # expect: builtin/invalid-pod invalid
    - {name: flex-own, flexVolume: {driver: a, options: {myk8s.io/a: b}}}
    - {name: flocker, flocker: {datasetName: a/b}} # expect: builtin/invalid-pod invalid # expect: builtin/deprecated-field unsupported
    - {name: dataset, flocker: {}} # expect: builtin/invalid-pod required
    - {name: quobyte, quobyte: {registry: "example.com:1,example.com", volume: a}} # expect: builtin/invalid-pod invalid # expect: builtin/deprecated-field unsupported
    - {name: rbd, rbd: {monitors: [], image: a}} # expect: builtin/invalid-pod required # expect: builtin/deprecated-field unsupported
    - {name: storageos, storageos: {volumeName: a.b}} # expect: builtin/invalid-pod invalid # expect: builtin/deprecated-field unsupported
