import { createRequire as __cr } from 'node:module'; const require = __cr(import.meta.url);
import{c as a,d as b}from"./chunk-5BAV2EPR.js";import"./chunk-7FJXPRH2.js";import"./chunk-TZN7URKK.js";export{a as context,b as getOctokit};
