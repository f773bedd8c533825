monitor: false
