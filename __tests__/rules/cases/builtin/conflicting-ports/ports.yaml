apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: a
      image: web
      ports:
        - {name: http, containerPort: 80}
        - {name: metrics, containerPort: 90}
        - {containerPort: 53}
        - {containerPort: 70, hostPort: 70}
        - {containerPort: 60, hostPort: 60}
    - name: b
      image: web
      ports:
        - {name: http, containerPort: 80} # expect: builtin/conflicting-ports duplicate
        - {name: metrics, containerPort: 91} # expect: builtin/conflicting-ports duplicate
        - {containerPort: 53, protocol: UDP}
        - {containerPort: 70, hostPort: 71}
        - {containerPort: 60, hostPort: 60, hostIP: 192.0.2.1} # expect: builtin/conflicting-ports duplicate
