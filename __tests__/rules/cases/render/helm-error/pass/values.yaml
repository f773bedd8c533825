ingress:
  host: example.com
