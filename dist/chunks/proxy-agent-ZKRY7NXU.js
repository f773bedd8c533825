import { createRequire as __cr } from 'node:module'; const require = __cr(import.meta.url);
import{a as g,b as m}from"./chunk-SX2JTPRG.js";import{d as r}from"./chunk-TZN7URKK.js";var n=r(g(),1),e=r(m(),1);function i(p,t,o){return p.protocol==="https:"?new e.HttpsProxyAgent(t,{signal:o}):new n.HttpProxyAgent(t,{signal:o})}export{i as agentFor};
