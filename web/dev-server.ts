// Serves the page from its sources, reloading on each change, in front of a real sidecar: dev-server.ts BINARY VERB…
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { createServer, type ProxyOptions } from 'vite';

const [binary = 'nightwalk', ...verb] = process.argv.slice(2);
const sidecar = spawn(binary, [...verb, '--no-open'], { stdio: ['ignore', 'pipe', 'inherit'] });
sidecar.on('exit', (code) => process.exit(code ?? 1));
process.on('exit', () => sidecar.kill());

const launch = await new Promise<URL>((resolve) => {
  createInterface(sidecar.stdout).on('line', (line) => {
    const [address] = /http:\S+/.exec(line) ?? [];
    if (address) resolve(new URL(address));
  });
});

/** The sidecar checks the token and sets its cookie, which holds for every port. */
const entrance: ProxyOptions = {
  target: launch.origin,
  changeOrigin: true,
  rewrite: (path) => path.replace('/enter', '/'),
  configure: (proxy) =>
    proxy.on('proxyRes', (response) => {
      if (!response.headers['set-cookie']) return;
      response.statusCode = 302;
      response.headers.location = '/';
    }),
};

/** Only this page's own Origin is passed off as the sidecar's, so other sites stay out. */
const socket: ProxyOptions = {
  target: launch.origin,
  changeOrigin: true,
  ws: true,
  configure: (proxy) =>
    proxy.on('proxyReqWs', (onward, { headers }) => {
      if (headers.origin === `http://${headers.host}`) onward.setHeader('origin', launch.origin);
    }),
};

const vite = await createServer({
  root: import.meta.dirname,
  server: { host: '127.0.0.1', proxy: { '/enter': entrance, '/rpc': socket } },
});
await vite.listen();
console.log(`${vite.resolvedUrls?.local[0]}enter${launch.search}${launch.hash}`);
