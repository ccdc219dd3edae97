// Claude Code logs for the cases and the sizes that no recording has.
import { join } from 'node:path';

/** A tool call and its result. Paths are from the repository's root. */
export interface Call {
  tool: string;
  input: { file_path?: string } & Record<string, unknown>;
  output: string;
  failed?: boolean;
  detail?: object;
}

export function read(path: string, first: number, last: number): Call {
  const limit = last - first + 1;
  const output = Array.from({ length: limit }, (_, line) => `${first + line}\tx = 1`).join('\n');
  return { tool: 'Read', input: { file_path: path, offset: first, limit }, output };
}

/** Replaces one line with so many. */
export function edit(path: string, line: number, added = 1): Call {
  const written = Array<string>(added).fill('x = 2');
  const lines = ['-x = 1', ...written.map((text) => `+${text}`)];
  return {
    tool: 'Edit',
    input: { file_path: path, old_string: 'x = 1', new_string: written.join('\n') },
    output: 'The file has been updated.',
    detail: { structuredPatch: [{ oldStart: line, oldLines: 1, newStart: line, newLines: added, lines }] },
  };
}

export function search(paths: string[], line = 1): Call {
  const output = paths.map((path) => `${path}:${line}:x = 1`).join('\n');
  return { tool: 'Grep', input: { pattern: 'x', output_mode: 'content', '-n': true }, output };
}

export const run = (command: string, output = ''): Call => ({ tool: 'Bash', input: { command }, output });

export const failing = ({ tool, input }: Call): Call => ({ tool, input, output: 'Exit code 1', failed: true });

/** The text of a log whose session ran in `cwd`. */
export function madeUpLog(cwd: string, calls: Call[]): string {
  const messages = calls.flatMap(({ tool, input, output, failed, detail }, index) => {
    const id = `toolu_${index}`;
    const path = input.file_path && { file_path: join(cwd, input.file_path) };
    const use = { type: 'tool_use', id, name: tool, input: { ...input, ...path } };
    const result = { type: 'tool_result', tool_use_id: id, content: output, is_error: failed };
    return [
      { type: 'assistant', message: { id: `msg_${index}`, role: 'assistant', content: [use] } },
      { type: 'user', message: { role: 'user', content: [result] }, toolUseResult: detail },
    ];
  });
  const prompt = { type: 'user', message: { role: 'user', content: 'A made-up session' } };
  const records = [prompt, ...messages].map((record, index) => ({
    ...record,
    uuid: `record-${index}`,
    parentUuid: index ? `record-${index - 1}` : null,
    timestamp: new Date(Date.UTC(2020, 0, 1, 0, 0, index)).toISOString(),
    sessionId: 'made-up',
    cwd,
  }));
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}
