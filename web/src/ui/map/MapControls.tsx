import type { ReplayHeader } from '@nightwalk/schema';
import { lensTitle } from '../../run/header.ts';
import { toggle } from '../../state/panels.ts';
import { setLens } from '../../state/player.ts';
import { setState, useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { AgentLight } from '../parts/Glyphs.tsx';
import { IconButton } from '../parts/Icon.tsx';
import { Picker } from '../parts/Menu.tsx';

export function ViewSwitch() {
  const current = useStore((state) => state.view);
  const drawn = useStore((state) => state.map !== undefined);
  if (!drawn) return null;
  return (
    <div className="view-switch glass" role="radiogroup" aria-label={t.map.view} title={`${t.map.view} (V)`}>
      {(['terrain', 'tree'] as const).map((view) => (
        <label key={view}>
          <input type="radio" name="view" checked={view === current} onChange={() => setState({ view })} />
          {t.map.views[view]}
        </label>
      ))}
    </div>
  );
}

export function LensPicker({ header }: { header: ReplayHeader }) {
  const lens = useStore((state) => state.lens);
  if (header.agents.length < 2) return null;
  return (
    <Picker
      label={t.map.lens}
      className={lens === undefined ? 'picker lens' : 'picker lens narrowed'}
      value={lens}
      options={[undefined, ...header.agents.keys()]}
      titleOf={(option) => lensTitle(header, option)}
      glyphOf={(option) => option !== undefined && <AgentLight agent={option} />}
      onPick={setLens}
    />
  );
}

export function CameraTools({ canFollow }: { canFollow: boolean }) {
  const map = useStore((state) => state.map);
  const follow = useStore((state) => state.follow);
  const steer = (move: () => void) => {
    setState({ follow: false });
    move();
  };
  return (
    <div className="camera-tools glass">
      <IconButton icon="search" label={t.map.find} shortcut="/" onClick={() => setState({ finding: true })} />
      {map && canFollow && (
        <IconButton
          icon="target"
          label={t.map.follow}
          shortcut="F"
          aria-pressed={follow}
          onClick={() => toggle('follow')}
        />
      )}
      {map && <IconButton icon="discard" label={t.map.back} onClick={() => steer(() => map.flyBack())} />}
      {map && <IconButton icon="screen-full" label={t.map.reframe} onClick={() => steer(() => map.reframe())} />}
    </div>
  );
}
