import * as v from 'valibot';
import type * as vscode from 'vscode';

const SECRET = 'keys.v1';
const Stored = v.record(v.string(), v.string());

/** The API keys, each for the one address that it was typed for. They are one secret, since secrets cannot be listed. */
export class Keys {
  constructor(private readonly secrets: vscode.SecretStorage) {}

  /** Also for a change in another window. */
  onDidChange(listener: () => unknown): vscode.Disposable {
    return this.secrets.onDidChange(listener);
  }

  async addresses(): Promise<string[]> {
    return [...(await this.read()).keys()];
  }

  async get(baseUrl: string): Promise<string | undefined> {
    return (await this.read()).get(baseUrl);
  }

  async set(baseUrl: string, key: string): Promise<void> {
    await this.write((await this.read()).set(baseUrl, key));
  }

  async forget(baseUrl: string): Promise<void> {
    const keys = await this.read();
    keys.delete(baseUrl);
    await this.write(keys);
  }

  private async read(): Promise<Map<string, string>> {
    return new Map(Object.entries(v.parse(Stored, JSON.parse((await this.secrets.get(SECRET)) ?? '{}'))));
  }

  private write(keys: Map<string, string>): Thenable<void> {
    return keys.size
      ? this.secrets.store(SECRET, JSON.stringify(Object.fromEntries(keys)))
      : this.secrets.delete(SECRET);
  }
}
