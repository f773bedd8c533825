mode: fast
