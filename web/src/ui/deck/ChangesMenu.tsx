import type { Stretch } from '@nightwalk/schema';
import { stretchesAt } from '../../run/stretches.ts';
import { followFiles, showChanges } from '../../state/files.ts';
import { hasDiffs, host } from '../../state/host.ts';
import { shownPlayhead } from '../../state/player.ts';
import { getState } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Icon } from '../parts/Icon.tsx';
import { Menu, type MenuItem } from '../parts/Menu.tsx';

export function ChangesMenu() {
  if (!hasDiffs) return null;
  return (
    <Menu label={t.changes.name} items={items}>
      <Icon name="diff-multiple" />
    </Menu>
  );
}

function items(): MenuItem[] {
  const state = getState();
  const { replay, mark, followingFiles } = state;
  const { step, turn } = replay ? stretchesAt(replay, shownPlayhead(state), mark) : {};
  const item = (kind: Stretch['kind'], of: Stretch | undefined) => ({
    key: kind,
    label: (
      <>
        <Icon name="blank" />
        {t.changes.of[kind]}
      </>
    ),
    disabled: !of,
    choose: () => of && showChanges(of),
  });
  if (host.kind === 'export') return [item('session', { kind: 'session' })];
  return [
    item('step', step),
    item('turn', turn),
    item('session', { kind: 'session' }),
    {
      key: 'follow',
      label: t.changes.follow[host.kind],
      on: followingFiles,
      choose: () => followFiles(!followingFiles),
    },
  ];
}
