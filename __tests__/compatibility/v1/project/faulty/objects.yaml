apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostNetwork: true
  containers:
    - {name: web, image: "example.com/web:1", imagePullPolcy: Always}
---
apiVersion: vendor.example.com/v1
kind: Widget
metadata: {name: widget}
size: 1
---
apiVersion: cluster.example.com/v1
kind: Gauge
metadata: {name: gauge}
size: large
---
apiVersion: catalogue.example.com/v1
kind: Dial
metadata: {name: dial}
size: large
---
apiVersion: unknown.example.com/v1
kind: Knob
metadata: {name: knob}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: web}
