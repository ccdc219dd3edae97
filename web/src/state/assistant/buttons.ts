import type { ButtonAction, LineRange } from '@nightwalk/schema';
import { openFile, reveal } from '../files.ts';
import { host } from '../host.ts';
import { seekStep } from '../player.ts';
import { getState } from '../store.ts';
import { propose } from './creating.ts';

/** What a button in an answer does. `exchange` is that answer's position. */
export function press(action: ButtonAction, exchange: number) {
  switch (action.kind) {
    case 'jump':
      return jump(action.path, action.lines);
    case 'folder':
      return reveal(action.path);
    case 'step':
      return seekStep(action);
    case 'create':
      return propose(exchange, [{ path: action.path }]);
  }
}

/** The sidecar checked the lines against today's file, which may be off the map. */
function jump(path: string, lines: LineRange | undefined) {
  const { replay } = getState();
  if (!replay) return;
  const file = replay.files.idOf.get(path);
  if (file !== undefined) reveal(path);
  const closed = replay.header.root.state !== 'trusted' || (file !== undefined && replay.files.ghosts.has(file));
  if (closed) openFile(path);
  else host.openFile({ replay: replay.header.replay, path, lines });
}
