import type { ReviewFile } from '@nightwalk/schema';
import { nextUnticked } from '../../run/findings.ts';
import { t } from '../../text/strings.ts';
import { host, isExport } from '../host.ts';
import { getState, setState, tell, tellFailure, useStore, view } from '../store.ts';
import { bringIntoSight, showReview } from './findings.ts';
import { askForReport } from './report.ts';
import { getReview, setReview } from './store.ts';

/** Opens a changed file's diff: this one, or else the riskiest that has no tick. */
export function walkTo(path?: string) {
  const { replay } = getState();
  const files = getReview().report?.files ?? [];
  const wanted = path ?? (nextUnticked(files) ?? files[0])?.path;
  if (isExport) showReview('walk');
  else if (replay && wanted !== undefined) host.walk(replay.header.replay, wanted);
  else tell(t.walk.none);
}

/** The map goes along with the walk, wherever that is shown. */
export function onWalking(path: string | undefined) {
  setReview({ walking: path });
  if (path === undefined) return;
  setState({ pinned: path, pinnedFolder: undefined });
  bringIntoSight([path]);
}

/** In a browser, the walk is whatever the viewer shows of it. */
export function followWalkInViewer() {
  useStore.subscribe(({ viewed }, before) => {
    if (viewed !== before.viewed) onWalking(viewed?.kind === 'walk' ? viewed.path : undefined);
  });
}

/** The tick is for the edits that the user saw. Says whether it was stored. */
export async function tick({ path, edits }: ReviewFile, ticked: boolean): Promise<boolean> {
  try {
    await askForReport((replay) => host.request('nightwalk/ui/tick', { replay, path, ticked, edits: edits.length }));
    return true;
  } catch (error) {
    tellFailure(error);
    return false;
  }
}

export async function tickAndWalkOn(file: ReviewFile) {
  if (!(await tick(file, true)) || getReview().walking !== file.path) return;
  const next = nextUnticked(getReview().report?.files ?? [], file.path);
  if (next) return walkTo(next.path);
  view(undefined);
  showReview('walk');
}
