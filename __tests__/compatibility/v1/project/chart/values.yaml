mode: slow
size: small
