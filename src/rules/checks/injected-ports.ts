const INJECTED = /^(?:150\d\d|4143|4191|http-envoy-prom|linkerd-.*)$/;

/** Whether a port, by name or number, is one of the sidecars that Istio and Linkerd add. */
export function isInjectedPort(port: string | number): boolean {
  return INJECTED.test(String(port));
}
