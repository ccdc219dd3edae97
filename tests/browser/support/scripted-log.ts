import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Scratch } from '../../support/scratch.ts';

/** Writes a Claude Code log for what no recording has: long pauses, crowds of turns, markup. */
export class ScriptedLog {
  private readonly lines: string[] = [];
  private parent: string | null = null;
  private time = Date.UTC(2026, 0, 5, 9);
  private gitBranch?: string;
  private saved = 0;

  constructor(
    private readonly cwd: string,
    private readonly id = 'scripted',
  ) {}

  /** A session that is written `at(Date.now())` is running. */
  at(time: number) {
    this.time = time;
    return this;
  }

  onBranch(name: string) {
    this.gitBranch = name;
    return this;
  }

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
    return this.begin(name, input).finish(output, detail);
  }

  begin(name: string, input: object) {
    return this.message('assistant', [{ type: 'tool_use', id: `call-${this.lines.length}`, name, input }]);
  }

  /** The result of the call that was just begun. */
  finish(output: string, detail?: object, failed?: boolean) {
    const id = `call-${this.lines.length - 1}`;
    return this.message('user', [{ type: 'tool_result', tool_use_id: id, content: output, is_error: failed }], detail);
  }

  read(path: string) {
    return this.call('Read', { file_path: join(this.cwd, path) }, '1\tx = 1');
  }

  fail(command: string, output: string) {
    return this.begin('Bash', { command }).finish(`Exit code 1\n${output}`, undefined, true);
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
  save(scratch: Pick<Scratch, 'write'>): string {
    this.saved = this.lines.length;
    return scratch.write(`home/.claude/projects/scripted/${this.id}.jsonl`, `${this.lines.join('\n')}\n`);
  }

  /** Adds what is new since the log was saved, as a running agent does. */
  appendTo(log: string) {
    appendFileSync(log, `${this.lines.slice(this.saved).join('\n')}\n`);
    this.saved = this.lines.length;
  }

  private message(role: 'user' | 'assistant', content: unknown, toolUseResult?: object) {
    const uuid = `${this.id}-${this.lines.length}`;
    const parentUuid = this.parent;
    this.parent = uuid;
    const timestamp = new Date(this.time).toISOString();
    const message = { id: uuid, role, content };
    const { cwd, id: sessionId, gitBranch } = this;
    return this.raw(
      JSON.stringify({ type: role, uuid, parentUuid, timestamp, cwd, sessionId, gitBranch, message, toolUseResult }),
    );
  }
}
