import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

export interface Server {
  url: string;
  pid: number;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Starts a server, and waits for the line of its stdout that has its address. */
export async function startServer(program: string, args: string[], env: NodeJS.ProcessEnv): Promise<Server> {
  const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text) => {
    stderr += text;
  });
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      const address = /http:\/\/(?:127\.0\.0\.1|localhost):\d+\S*/.exec(line);
      if (address) resolve(address[0]);
    });
    child.on('error', reject);
    child.on('close', (code) => reject(new Error(`${program} ended with ${code} before it listened.\n${stderr}`)));
  });
  return { url, pid: child.pid as number, stop: (signal) => stop(child, signal) };
}

async function stop(child: ChildProcess, signal?: NodeJS.Signals): Promise<void> {
  if (child.kill(signal)) await once(child, 'exit');
}

/** Lets a process run only in short bursts until `job` is done, so that a test sees what would be over in a moment. */
export async function inSlowMotion<T>(pid: number, job: () => Promise<T>): Promise<T> {
  let tick = 0;
  const timer = setInterval(() => process.kill(pid, tick++ % 5 === 0 ? 'SIGCONT' : 'SIGSTOP'), 50);
  try {
    return await job();
  } finally {
    clearInterval(timer);
    process.kill(pid, 'SIGCONT');
  }
}
