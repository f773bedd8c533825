#!/usr/bin/env node
import { buffer } from 'node:stream/consumers';
import { runCli } from './cli.ts';
import { outputTo } from './output.ts';

// Setting the code, and not calling `process.exit`, lets a slow pipe take all of the output.
process.exitCode = await runCli(process.argv.slice(2), {
  host: { cwd: process.cwd(), env: process.env, readStdin: () => buffer(process.stdin) },
  stdout: outputTo(process.stdout, process.env),
  stderr: outputTo(process.stderr, process.env),
});
