apiVersion: example.com/v1
kind: Widget
metadata: {name: stored}
---
apiVersion: example.com/v2
kind: Widget
metadata: {name: converted} # expect: webhook/backend-not-ready forbidden
