apiVersion: v1
kind: Pod
metadata: { name: privileges }
spec:
  containers:
    - { name: a, image: a, securityContext: { runAsUser: -1 } } # expect: builtin/invalid-pod invalid
    - { name: b, image: a, securityContext: { runAsGroup: 2147483648 } } # expect: builtin/invalid-pod invalid
    - { name: c, image: a, securityContext: { procMount: Masked } } # expect: builtin/invalid-pod unsupported
    - { name: d, image: a, securityContext: { procMount: Unmasked } } # expect: builtin/invalid-pod invalid
    - { name: e, image: a, securityContext: { allowPrivilegeEscalation: false, privileged: true } } # expect: builtin/invalid-pod invalid
    - { name: f, image: a, securityContext: { allowPrivilegeEscalation: false, capabilities: { add: [CAP_SYS_ADMIN] } } } # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: { name: profiles }
spec:
  containers:
    - { name: a, image: a, securityContext: { seccompProfile: {} } } # expect: builtin/invalid-pod required
    - { name: b, image: a, securityContext: { seccompProfile: { type: Localhost } } } # expect: builtin/invalid-pod required
    - { name: c, image: a, securityContext: { seccompProfile: { type: Localhost, localhostProfile: ../a } } } # expect: builtin/invalid-pod invalid
    - { name: d, image: a, securityContext: { seccompProfile: { type: Unconfined, localhostProfile: a } } } # expect: builtin/invalid-pod forbidden
    - { name: e, image: a, securityContext: { appArmorProfile: { type: localhost, localhostProfile: a } } } # expect: builtin/invalid-pod unsupported
    - { name: f, image: a, securityContext: { appArmorProfile: { type: Localhost, localhostProfile: "" } } } # expect: builtin/invalid-pod required
    - { name: g, image: a, securityContext: { appArmorProfile: { type: Localhost, localhostProfile: " a" } } } # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: { name: windows-options }
spec:
  containers:
    - { name: a, image: a, securityContext: { windowsOptions: { gmsaCredentialSpecName: A } } } # expect: builtin/invalid-pod invalid
    - { name: b, image: a, securityContext: { windowsOptions: { gmsaCredentialSpec: "" } } } # expect: builtin/invalid-pod required
    - { name: c, image: a, securityContext: { windowsOptions: { runAsUserName: 'a\b\c' } } } # expect: builtin/invalid-pod invalid
    - { name: d, image: a, securityContext: { windowsOptions: { runAsUserName: '.a\b' } } } # expect: builtin/invalid-pod invalid
    - { name: e, image: a, securityContext: { windowsOptions: { runAsUserName: 'a\..' } } } # expect: builtin/invalid-pod invalid
    - { name: f, image: a, securityContext: { windowsOptions: { runAsUserName: a@example.com } } } # expect: builtin/invalid-pod invalid
    - { name: g, image: a, securityContext: { windowsOptions: { runAsUserName: "a\tb" } } } # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: { name: legal }
spec:
  hostUsers: false
  containers:
    - name: a
      image: a
      securityContext:
        runAsUser: 2147483647
        procMount: Unmasked
        allowPrivilegeEscalation: false
        capabilities: { add: [SYS_ADMIN] }
        windowsOptions: { runAsUserName: 'NT AUTHORITY\Local Service' }
