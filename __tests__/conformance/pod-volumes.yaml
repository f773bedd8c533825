apiVersion: v1
kind: Pod
metadata: { name: files }
spec:
  serviceAccountName: reader
  initContainers:
    - name: prepare
      image: example.com/prepare:1
      volumeMounts: [{ name: settings, mountPath: /settings, subPath: conf/app.yaml }]
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts:
        - { name: settings, mountPath: /settings, readOnly: true, recursiveReadOnly: Enabled, mountPropagation: None }
        - { name: keys, mountPath: /keys, subPathExpr: $(POD), readOnly: true, recursiveReadOnly: IfPossible }
        - { name: facts, mountPath: /facts, recursiveReadOnly: Disabled }
  volumes:
    - name: settings
      configMap:
        { name: settings, optional: true, defaultMode: 420, items: [{ key: app, path: conf/app.yaml, mode: 256 }] }
    - name: keys
      secret: { secretName: keys, optional: false, defaultMode: 256, items: [{ key: tls.key, path: key, mode: 256 }] }
    - name: facts
      downwardAPI:
        defaultMode: 292
        items:
          - { path: labels, mode: 292, fieldRef: { apiVersion: v1, fieldPath: metadata.labels } }
          - { path: memory, resourceFieldRef: { containerName: main, resource: limits.memory, divisor: 1Mi } }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: projected }
template:
  spec:
    containers: [{ name: main, image: example.com/main:1, volumeMounts: [{ name: all, mountPath: /all }] }]
    volumes:
      - name: all
        projected:
          defaultMode: 288
          sources:
            - secret: { name: keys, optional: true, items: [{ key: a, path: a, mode: 256 }] }
            - configMap: { name: settings, items: [{ key: b, path: conf/b }] }
            - downwardAPI: { items: [{ path: x1, fieldRef: { fieldPath: "metadata.annotations['example.com/a']" } }] }
            - serviceAccountToken: { audience: vault, expirationSeconds: 600, path: token }
---
apiVersion: v1
kind: Pod
metadata: { name: node }
spec:
  containers:
    - name: main
      image: example.com/main:1
      securityContext: { privileged: true }
      volumeMounts:
        - { name: plugins, mountPath: /plugins, mountPropagation: Bidirectional }
        - { name: scratch, mountPath: /scratch, mountPropagation: HostToContainer }
  volumes:
    - { name: scratch, emptyDir: { medium: Memory, sizeLimit: 64Mi } }
    - { name: plugins, hostPath: { path: /var/plugins, type: DirectoryOrCreate } }
    - { name: directory, hostPath: { path: /var/log, type: Directory } }
    - { name: file, hostPath: { path: /etc/motd, type: File } }
    - { name: lock, hostPath: { path: /run/app.lock, type: FileOrCreate } }
    - { name: socket, hostPath: { path: /run/app.sock, type: Socket } }
    - { name: terminal, hostPath: { path: /dev/tty1, type: CharDevice } }
    - { name: disk, hostPath: { path: /dev/sdb, type: BlockDevice } }
    - { name: plain }
---
apiVersion: v1
kind: Pod
metadata: { name: claims }
spec:
  containers:
    - name: main
      image: example.com/main:1
      volumeMounts: [{ name: inline, mountPath: /inline }]
      volumeDevices: [{ name: raw, devicePath: /dev/raw }, { name: spare, devicePath: /dev/spare }]
  volumes:
    - { name: raw, persistentVolumeClaim: { claimName: raw, readOnly: false } }
    - name: inline
      csi:
        {
          driver: csi.example.com,
          fsType: ext4,
          readOnly: true,
          volumeAttributes: { a: b },
          nodePublishSecretRef: { name: login },
        }
    - name: spare
      ephemeral:
        volumeClaimTemplate:
          metadata: { labels: { tier: spare }, annotations: { example.com/note: spare } }
          spec:
            accessModes: [ReadWriteOnce]
            volumeMode: Block
            storageClassName: fast
            volumeAttributesClassName: gold
            resources: { requests: { storage: 1Gi } }
            dataSource: { kind: PersistentVolumeClaim, name: origin }
            dataSourceRef: { kind: PersistentVolumeClaim, name: origin }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: ledger }
spec:
  serviceName: ledger
  selector: { matchLabels: { app: ledger } }
  template:
    metadata: { labels: { app: ledger } }
    spec:
      containers:
        - name: main
          image: example.com/main:1
          volumeMounts: [{ name: data, mountPath: /data }, { name: scratch, mountPath: /tmp }]
          volumeDevices: [{ name: journal, devicePath: /dev/journal }]
      volumes: [{ name: scratch, emptyDir: {} }, { name: data, persistentVolumeClaim: { claimName: data } }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
    - metadata: { name: journal }
      spec: { accessModes: [ReadWriteOnce], volumeMode: Block, resources: { requests: { storage: 1Gi } } }
---
apiVersion: v1
kind: Pod
metadata: { name: gated }
spec:
  containers: [{ name: main, image: example.com/main:1, volumeMounts: [{ name: model, mountPath: /model }] }]
  volumes:
    - { name: model, image: { reference: example.com/model:1, pullPolicy: Always } }
    - name: trust
      projected:
        sources:
          - clusterTrustBundle: { signerName: example.com/signer, path: ca.pem }
          - podCertificate: { signerName: example.com/signer, keyType: ED25519, credentialBundlePath: pod.pem }
---
apiVersion: v1
kind: Pod
metadata: { name: cloud-disks }
spec:
  containers: [{ name: main, image: example.com/main:1 }]
  volumes:
    - { name: gce, gcePersistentDisk: { pdName: disk, partition: 1, fsType: ext4, readOnly: true } }
    - { name: aws, awsElasticBlockStore: { volumeID: vol-1, partition: 1, fsType: ext4, readOnly: true } }
    - { name: blob, azureDisk: { diskName: disk, diskURI: "https://example.com/disk.vhd" } }
    - { name: managed, azureDisk: { diskName: disk, diskURI: /subscriptions/1/disk, kind: Managed, cachingMode: None } }
    - { name: share, azureFile: { secretName: login, shareName: share, readOnly: true } }
    - { name: cinder, cinder: { volumeID: one, fsType: ext4, secretRef: { name: login } } }
    - { name: vsphere, vsphereVolume: { volumePath: disk.vmdk, storagePolicyName: gold, storagePolicyID: one } }
    - { name: photon, photonPersistentDisk: { pdID: one, fsType: ext4 } }
    - { name: git, gitRepo: { repository: "https://example.com", revision: main, directory: src } }
---
apiVersion: v1
kind: Pod
metadata: { name: block-storage }
spec:
  containers: [{ name: main, image: example.com/main:1 }]
  volumes:
    - name: iscsi
      iscsi:
        targetPortal: example.com:3260
        portals: [example.com:3261]
        iqn: iqn.2024-01.com.example:disk
        initiatorName: eui.0123456789abcdef
        lun: 1
        chapAuthDiscovery: true
        chapAuthSession: true
        secretRef: { name: login }
    - { name: naa, iscsi: { targetPortal: example.com, iqn: naa.0123456789abcdef0123456789abcdef, lun: 0 } }
    - { name: targets, fc: { targetWWNs: [500a0982991b8dc5], lun: 2 } }
    - { name: ids, fc: { wwids: [3600508b400105e21] } }
    - { name: rbd, rbd: { monitors: [example.com:6789], image: disk, secretRef: { name: login } } }
    - { name: portworx, portworxVolume: { volumeID: one } }
    - {
        name: scaleio,
        scaleIO: { gateway: "https://example.com", system: one, volumeName: disk, secretRef: { name: login } },
      }
---
apiVersion: v1
kind: Pod
metadata: { name: file-storage }
spec:
  containers: [{ name: main, image: example.com/main:1 }]
  volumes:
    - { name: nfs, nfs: { server: example.com, path: /export, readOnly: true } }
    - { name: gluster, glusterfs: { endpoints: gluster, path: share } }
    - {
        name: ceph,
        cephfs: { monitors: [example.com:6789], path: /, user: admin, secretFile: /key, secretRef: { name: login } },
      }
    - {
        name: quobyte,
        quobyte: { registry: "example.com:7861,[2001:db8::1]:7861", volume: one, tenant: one, user: a, group: b },
      }
    - { name: flex, flexVolume: { driver: example/lvm, options: { example.com/size: 1G }, secretRef: { name: login } } }
    - { name: by-name, flocker: { datasetName: one } }
    - { name: by-id, flocker: { datasetUUID: one } }
    - { name: storageos, storageos: { volumeName: one, volumeNamespace: shop, secretRef: { name: login } } }
