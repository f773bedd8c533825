# kubernetes-version: 1.30
apiVersion: apps/v1
kind: ControllerRevision
metadata: {name: text}
data: text
