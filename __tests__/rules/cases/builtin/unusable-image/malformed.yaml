apiVersion: v1
kind: Pod
metadata:
  name: web-1
spec:
  containers:
    - {name: c0, image: ':1.0'} # expect: builtin/unusable-image invalid
    - {name: c1, image: '/web:1'} # expect: builtin/unusable-image invalid
    - {name: c2, image: 'example.com//web'} # expect: builtin/unusable-image invalid
    - {name: c3, image: 'ghcr.io/MyOrg/web:1'} # expect: builtin/unusable-image invalid
    - {name: c4, image: 'myApp'} # expect: builtin/unusable-image invalid
    - {name: c5, image: 'https://example.com/web:1'} # expect: builtin/unusable-image invalid
    - {name: c6, image: 'docker://web'} # expect: builtin/unusable-image invalid
    - {name: c7, image: 'web:1.0+build'} # expect: builtin/unusable-image invalid
    - {name: c8, image: 'web:-1'} # expect: builtin/unusable-image invalid
    - {name: c9, image: 'web:1:2'} # expect: builtin/unusable-image invalid
    - {name: c10, image: 'web@sha256:abc'} # expect: builtin/unusable-image invalid
    - {name: c11, image: 'web@1.0'} # expect: builtin/unusable-image invalid
    - {name: c12, image: 'web:<no value>'} # expect: builtin/unusable-image invalid
    - {name: c13, image: 'web:%!s(float64=1.1)'} # expect: builtin/unusable-image invalid
    - {name: c14, image: 'example.com:port/web'} # expect: builtin/unusable-image invalid
    - {name: c15, image: 'web_:1'} # expect: builtin/unusable-image invalid
    - {name: c16, image: 'my web'} # expect: builtin/unusable-image invalid
    - {name: c17, image: 'web:release/1'} # expect: builtin/unusable-image invalid
    - {name: c18, image: 'web:RC1+a'} # expect: builtin/unusable-image invalid
