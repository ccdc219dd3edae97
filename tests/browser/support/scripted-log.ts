import { join } from 'node:path';
import type { Scratch } from '../../support/scratch.ts';

/** Writes a Claude Code log for what no recording has: long pauses, crowds of turns, markup. */
export class ScriptedLog {
  private readonly lines: string[] = [];
  private parent: string | null = null;
  private time = Date.UTC(2026, 0, 5, 9);

  constructor(
    private readonly cwd: string,
    private readonly id = 'scripted',
  ) {}

  wait(seconds: number) {
    this.time += seconds * 1000;
    return this;
  }

  prompt(text: string) {
    return this.message('user', text);
  }

  say(text: string) {
    return this.message('assistant', [{ type: 'text', text }]);
  }

  call(name: string, input: object, output: string, detail?: object) {
    const id = `call-${this.lines.length}`;
    this.message('assistant', [{ type: 'tool_use', id, name, input }]);
    return this.message('user', [{ type: 'tool_result', tool_use_id: id, content: output }], detail);
  }

  run(command: string, output = '') {
    return this.call('Bash', { command }, output);
  }

  create(path: string, content: string) {
    return this.call('Write', { file_path: join(this.cwd, path), content }, 'File created', { type: 'create' });
  }

  /** A line as it is, such as a damaged one. */
  raw(line: string) {
    this.lines.push(line);
    return this;
  }

  /** Among the user's own logs. */
  save(scratch: Scratch): string {
    return scratch.write(`home/.claude/projects/scripted/${this.id}.jsonl`, `${this.lines.join('\n')}\n`);
  }

  private message(role: 'user' | 'assistant', content: unknown, toolUseResult?: object) {
    const uuid = `${this.id}-${this.lines.length}`;
    const parentUuid = this.parent;
    this.parent = uuid;
    const timestamp = new Date(this.time).toISOString();
    const message = { id: uuid, role, content };
    const { cwd, id: sessionId } = this;
    return this.raw(
      JSON.stringify({ type: role, uuid, parentUuid, timestamp, cwd, sessionId, message, toolUseResult }),
    );
  }
}
