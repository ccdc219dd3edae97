import type { BrowserContext } from '@playwright/test';

/** Collects what no page may do: throw, break its CSP, or ask another machine for anything. */
export function watchForFaults(context: BrowserContext): string[] {
  const faults: string[] = [];
  context.on('weberror', (error) => faults.push(`Page error: ${error.error().stack ?? error.error().message}`));
  context.on('console', (message) => {
    if (message.type() === 'error' && message.text().includes('Content Security Policy')) faults.push(message.text());
  });
  context.on('request', (request) => {
    if (isOutside(request.url())) faults.push(`Outside request: ${request.url()}`);
  });
  return faults;
}

function isOutside(url: string): boolean {
  const { protocol, hostname } = new URL(url);
  // VS Code's service worker answers a webview's resource addresses from the disk.
  const local = ['127.0.0.1', 'localhost'].includes(hostname) || hostname.endsWith('.vscode-resource.vscode-cdn.net');
  return /^https?:$/.test(protocol) && !local;
}
