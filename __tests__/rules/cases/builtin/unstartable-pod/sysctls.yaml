apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  securityContext:
    sysctls:
      - {name: vm.max_map_count, value: '262144'} # expect: builtin/unstartable-pod forbidden
      - {name: fs.file-max, value: '1'} # expect: builtin/unstartable-pod forbidden
      - {name: net/core/somaxconn, value: '1024'}
      - {name: kernel.shmmax, value: '1'}
      - {name: fs.mqueue.msg_max, value: '1'}
  containers:
    - name: web
      image: example.com/web:1
