import './viewer.css';
import type { Replay } from '../../playback/replay.ts';
import type { Viewed } from '../../state/store.ts';
import { ChangesView } from './ChangesView.tsx';
import { FileView } from './FileView.tsx';
import { WalkView } from './WalkView.tsx';

/** Takes the editor's place in a browser. */
export function Viewer({ replay, viewed }: { replay: Replay; viewed: Viewed }) {
  if (viewed.kind === 'changes') return <ChangesView replay={replay} viewed={viewed} />;
  if (viewed.kind === 'walk') return <WalkView replay={replay} path={viewed.path} />;
  return <FileView replay={replay} opened={viewed.kind === 'file' ? viewed : undefined} />;
}
