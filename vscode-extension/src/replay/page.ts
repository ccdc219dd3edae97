import { randomUUID } from 'node:crypto';
import { language } from '@nightwalk/web/language';
import type { PageSource } from '@nightwalk/web/messages';
import * as vscode from 'vscode';

/** Loads the web UI into a webview that can reach nothing but the UI's own files. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri, source: PageSource): void {
  const bundle = vscode.Uri.joinPath(extensionUri, 'dist', 'web');
  const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(bundle, name));
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource}`,
    `font-src ${webview.cspSource}`,
    `img-src ${webview.cspSource} data: blob:`,
    'media-src blob:',
  ];
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [bundle] };
  webview.html = `<!doctype html>
<html data-locale="${language()}" data-source="${encodeURIComponent(JSON.stringify(source))}">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${address('app.css')}">
  </head>
  <body>
    <div id="root"></div>
    <script type="module" nonce="${nonce}" src="${address('app.js')}"></script>
  </body>
</html>`;
}
