import { createRequire as __cr } from 'node:module'; const require = __cr(import.meta.url);
import{a}from"./chunk-B5ZWJF2E.js";import"./chunk-TZN7URKK.js";export default a();
