apiVersion: apps/v1
kind: Deployment
metadata: {name: recreate}
spec:
  strategy: {type: Recreate, rollingUpdate: {}} # expect: builtin/invalid-deployment forbidden
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: unknown-type}
spec:
  strategy: {type: OnDelete} # expect: builtin/invalid-deployment unsupported
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: stuck}
spec:
  strategy: {rollingUpdate: {maxUnavailable: 0%, maxSurge: 0}} # expect: builtin/invalid-deployment invalid
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: quoted}
spec:
  strategy: {rollingUpdate: {maxUnavailable: 0, maxSurge: "1"}} # expect: builtin/invalid-deployment invalid
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: over-all}
spec:
  strategy: {rollingUpdate: {maxUnavailable: 101%}} # expect: builtin/invalid-deployment invalid
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: large-surge}
spec:
  strategy: {rollingUpdate: {maxUnavailable: 100%, maxSurge: 200%}}
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: default-deadline}
spec:
  minReadySeconds: 600 # expect: builtin/invalid-deployment invalid
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: deadline}
spec:
  minReadySeconds: 30
  progressDeadlineSeconds: 30 # expect: builtin/invalid-deployment invalid
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: in-time}
spec:
  minReadySeconds: 599
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: negative}
spec:
  replicas: -1 # expect: builtin/invalid-deployment invalid
  minReadySeconds: -1 # expect: builtin/invalid-deployment invalid
  revisionHistoryLimit: -1 # expect: builtin/invalid-deployment invalid
  progressDeadlineSeconds: 0 # expect: builtin/invalid-deployment invalid
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: rollback, annotations: {deprecated.deployment.rollback.to: last}} # expect: builtin/invalid-deployment invalid
spec:
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ends}
spec:
  template: {metadata: {labels: {app: a}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}} # expect: builtin/invalid-deployment unsupported
  selector: {matchLabels: {app: a}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: expires}
spec:
  template: {metadata: {labels: {app: a}}, spec: {activeDeadlineSeconds: 60, containers: [{name: a, image: a}]}} # expect: builtin/invalid-deployment forbidden
  selector: {matchLabels: {app: a}}
