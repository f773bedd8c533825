apiVersion: v1
kind: ConfigMap
metadata:
  name: scripts
data:
  start.sh: cd ${HOME}
