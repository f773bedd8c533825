apiVersion: v2
name: web # expect: helm/release-too-large tooLong
version: 1.0.0
