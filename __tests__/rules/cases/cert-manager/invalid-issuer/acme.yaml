apiVersion: cert-manager.io/v1
kind: Issuer # expect: schema/missing-schema notFound
metadata:
  name: account
spec:
  acme:
    server: https://acme.example.com/directory
    privateKeySecretRef: {name: account}
    caBundle: dGV4dA== # expect: cert-manager/invalid-issuer invalid
    skipTLSVerify: true # expect: cert-manager/invalid-issuer forbidden
    externalAccountBinding: {keyID: one} # expect: cert-manager/invalid-issuer required
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: http
spec:
  acme:
    server: https://acme.example.com/directory
    privateKeySecretRef: {name: account}
    solvers:
      - selector: {dnsZones: [example.com]} # expect: cert-manager/invalid-issuer required
      - http01: {} # expect: cert-manager/invalid-issuer required
      - http01: {ingress: {}}
      - http01: {ingress: {class: azure/application-gateway}}
      - http01: {ingress: {ingressClassName: azure/application-gateway}} # expect: cert-manager/invalid-issuer invalid
      - http01: {ingress: {ingressClassName: a, class: a, name: a}} # expect: cert-manager/invalid-issuer forbidden
      - http01: {ingress: {serviceType: LoadBalancer}} # expect: cert-manager/invalid-issuer unsupported
      - http01: {ingress: {}, gatewayHTTPRoute: {}} # expect: cert-manager/invalid-issuer forbidden
      - {http01: {ingress: {}}, dns01: {route53: {}}} # expect: cert-manager/invalid-issuer forbidden
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: dns
spec:
  acme:
    server: https://acme.example.com/directory
    privateKeySecretRef: {name: account}
    solvers:
      - dns01: {cnameStrategy: Follow} # expect: cert-manager/invalid-issuer required
      - dns01: {clouddns: {project: shop}} # expect: cert-manager/invalid-issuer required
      - dns01: {route53: {}, cloudDNS: {project: shop}} # expect: cert-manager/invalid-issuer forbidden
      - dns01: {route53: {}, acmeDNS: {host: dns.example.com, accountSecretRef: {name: dns, key: token}}}
      - dns01: {route53: {accessKeyID: id, accessKeyIDSecretRef: {name: dns, key: token}}} # expect: cert-manager/invalid-issuer forbidden
      - dns01: {cloudflare: {email: ops@example.com}} # expect: cert-manager/invalid-issuer required
      - dns01: {cloudflare: {apiKeySecretRef: {name: dns, key: token}}} # expect: cert-manager/invalid-issuer required
      - dns01: {digitalocean: {tokenSecretRef: {name: dns}}} # expect: cert-manager/invalid-issuer required
      - dns01: {webhook: {groupName: example.com}} # expect: cert-manager/invalid-issuer required
      - dns01: {rfc2136: {nameserver: "[2001:db8::1]", tsigAlgorithm: hmacsha256}}
      - dns01: {rfc2136: {nameserver: "2001:db8::1"}} # expect: cert-manager/invalid-issuer invalid
      - dns01: {rfc2136: {nameserver: ns, tsigAlgorithm: HMAC-SHA256}} # expect: cert-manager/invalid-issuer unsupported
      - dns01: {rfc2136: {nameserver: ns, tsigSecretSecretRef: {name: dns, key: token}}} # expect: cert-manager/invalid-issuer required
      - dns01: {azureDNS: {subscriptionID: s, resourceGroupName: g, managedIdentity: {clientID: c}}}
      - dns01: {azureDNS: {subscriptionID: s, resourceGroupName: g, managedIdentity: {}, clientID: c}} # expect: cert-manager/invalid-issuer forbidden
      - dns01: {azureDNS: {subscriptionID: s, resourceGroupName: g, clientID: c, tenantID: t}} # expect: cert-manager/invalid-issuer required
