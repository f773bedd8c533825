monitor: true
