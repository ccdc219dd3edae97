import * as vscode from 'vscode';

export function svgUri(svg: string): vscode.Uri {
  return vscode.Uri.from({ scheme: 'data', path: `image/svg+xml;base64,${Buffer.from(svg).toString('base64')}` });
}
