import { createRequire as __cr } from 'node:module'; const require = __cr(import.meta.url);
import{c as a,d as b}from"./chunk-OZSGNQC4.js";import"./chunk-FQF2HZSM.js";import"./chunk-O24U6KJ4.js";import"./chunk-TZN7URKK.js";export{a as context,b as getOctokit};
