apiVersion: v2 # expect: gate/not-rendered unsupported
name: web
version: 1.0.0
