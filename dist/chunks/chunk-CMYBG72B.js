import { createRequire as __cr } from 'node:module'; const require = __cr(import.meta.url);
import{a as t}from"./chunk-TZN7URKK.js";var o=(...e)=>t("node:timers/promises").setTimeout(...e);export{o as a};
