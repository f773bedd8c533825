apiVersion: v1
kind: ConfigMap
metadata: # expect: builtin/invalid-name required
  namespace: shop
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: "" # expect: builtin/invalid-name required
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: Web # expect: builtin/invalid-name invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web..one # expect: builtin/invalid-name invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web-.one # expect: builtin/invalid-name invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web- # expect: builtin/invalid-name invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa # expect: builtin/invalid-name invalid
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop.eu # expect: builtin/invalid-name invalid
---
apiVersion: v1
kind: Namespace
metadata:
  name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa # expect: builtin/invalid-name invalid
---
apiVersion: v1
kind: Namespace
metadata:
  name: 1shop
  namespace: Not_Read
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: shop.eu # expect: builtin/invalid-name invalid
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: read/write # expect: builtin/invalid-name invalid
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: .. # expect: builtin/invalid-name invalid
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: Web_Budget
---
apiVersion: v1
kind: Event
metadata:
  name: Bad_Name:1
---
apiVersion: v1
kind: Event
metadata:
  name: a%b # expect: builtin/invalid-name invalid
---
apiVersion: unknown.example.com/v1
kind: Widget # expect: schema/missing-schema notFound
metadata:
  name: My_Widget # expect: builtin/invalid-name invalid
---
apiVersion: image.openshift.io/v1
kind: ImageStreamTag # expect: schema/missing-schema notFound
metadata:
  name: web:latest
---
apiVersion: v1
kind: LimitRange
