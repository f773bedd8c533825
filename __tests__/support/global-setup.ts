export { putRenderersOnPath as setup } from '../../scripts/tools.ts';
