apiVersion: v1
kind: Pod
metadata: {name: ids}
spec:
  containers: [{name: app, image: "app:1"}]
  securityContext:
    runAsUser: 2147483647
    runAsGroup: -1 # expect: builtin/invalid-pod invalid
    fsGroup: 2147483648 # expect: builtin/invalid-pod invalid
    supplementalGroups: [0, -1] # expect: builtin/invalid-pod invalid
    fsGroupChangePolicy: Never # expect: builtin/invalid-pod unsupported
    supplementalGroupsPolicy: strict # expect: builtin/invalid-pod unsupported
    seLinuxChangePolicy: MountOption # expect: builtin/invalid-pod unsupported
    seccompProfile: {type: Localhost} # expect: builtin/invalid-pod required
    appArmorProfile: {type: Default} # expect: builtin/invalid-pod unsupported
    sysctls:
      - {name: net/ipv4/conf/eth0.100/forwarding, value: "1"}
      - {name: kernel.sem, value: "1"}
      - {name: kernel.sem, value: "2"} # expect: builtin/invalid-pod duplicate
      - {name: net..core, value: "1"} # expect: builtin/invalid-pod invalid
      - {name: net.*, value: "1"} # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: {name: shared}
spec:
  containers: [{name: app, image: "app:1"}]
  hostNetwork: true
  hostIPC: true
  hostPID: true
  shareProcessNamespace: true # expect: builtin/invalid-pod forbidden
  securityContext:
    sysctls:
      - {name: kernel.shm_next_id, value: "1"}
      - {name: kernel.shmmax, value: "1"} # expect: builtin/invalid-pod forbidden
      - {name: fs/mqueue/msg_max, value: "1"} # expect: builtin/invalid-pod forbidden
      - {name: net.core.somaxconn, value: "1"} # expect: builtin/invalid-pod forbidden
---
apiVersion: v1
kind: Pod
metadata: {name: users}
spec:
  hostUsers: false
  hostNetwork: true # expect: builtin/invalid-pod forbidden
  hostPID: true # expect: builtin/invalid-pod forbidden
  hostIPC: false
  containers: [{name: app, image: "app:1", volumeDevices: [{name: disk, devicePath: /dev/disk}]}] # expect: builtin/invalid-pod forbidden
  volumes: [{name: disk, persistentVolumeClaim: {claimName: disk}}]
