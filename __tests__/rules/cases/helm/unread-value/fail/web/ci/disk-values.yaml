persistance: # expect: helm/unread-value unsupported
  enabled: true
