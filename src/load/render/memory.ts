import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Asking another program costs far more than reading /proc. */
const INTERVAL_MS = { linux: 20, win32: 1000 }[process.platform as string] ?? 200;

/**
 * Calls `onExcess` once a process holds more than `bytes`, and gives a function that ends the watch. Node cannot set a
 * limit on a child process, and macOS would not enforce one.
 */
export function watchMemory(pid: number, bytes: number, onExcess: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  const look = async (): Promise<void> => {
    const kib = await (process.platform === 'linux' ? kibInProc(String(pid)) : kibFromProgram(String(pid)));
    if (timer && kib * 1024 > bytes) onExcess();
    else timer?.refresh();
  };
  timer = setTimeout(look, INTERVAL_MS);
  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}

/** With its children, since the program on PATH may be a script that starts the real one. */
function kibInProc(pid: string): number {
  const sizes = procText(`${pid}/status`).match(/(?<=^Vm(?:RSS|Swap):\s+)\d+/gm) ?? [];
  const children = procText(`${pid}/task/${pid}/children`).match(/\d+/g) ?? [];
  return [...sizes.map(Number), ...children.map(kibInProc)].reduce((sum, size) => sum + size, 0);
}

function procText(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'latin1');
  } catch {
    // The process has ended.
    return '';
  }
}

function kibFromProgram(pid: string): Promise<number> {
  const tasklist = join(process.env.SYSTEMROOT ?? 'C:\\Windows', 'System32', 'tasklist.exe');
  const [program, ...args]: [string, ...string[]] =
    process.platform === 'win32'
      ? [tasklist, '/FI', `PID eq ${pid}`, '/FO', 'CSV', '/NH']
      : ['/bin/ps', '-o', 'rss=', '-p', pid];
  return new Promise((resolve) => {
    // The size is the last column. Windows groups its digits as the user's language does.
    execFile(program, args, { windowsHide: true }, (_, stdout) =>
      resolve(Number(stdout.split('","').at(-1)?.replace(/\D/g, ''))),
    );
  });
}
