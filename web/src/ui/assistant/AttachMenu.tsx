import type { Attachment } from '@nightwalk/schema';
import { useState } from 'react';
import type { AtHand } from '../../host/messages.ts';
import { attach, pictureOf } from '../../state/assistant/draft.ts';
import { host } from '../../state/host.ts';
import { shownPlayhead } from '../../state/player.ts';
import { getState, tellFailure } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Icon } from '../parts/Icon.tsx';
import { Menu, type MenuItem } from '../parts/Menu.tsx';
import { CHIP_ICONS, chipTitle } from './Chips.tsx';

export function AttachMenu() {
  const [atHand, setAtHand] = useState<AtHand>({});
  const onOpen = () => {
    setAtHand({});
    host.atHand().then(setAtHand, tellFailure);
  };
  return (
    <Menu label={t.composer.attach} items={() => itemsFor(atHand)} onOpen={onOpen}>
      <Icon name="attach" />
    </Menu>
  );
}

function itemsFor({ selection, file }: AtHand): MenuItem[] {
  const state = getState();
  const { map, replay, pinned } = state;
  const step = replay?.steps[shownPlayhead(state) - 1];
  const onMap = pinned !== undefined && replay?.files.idOf.has(pinned);
  const item = (kind: Attachment['kind'], chip: Attachment | undefined) => ({
    key: kind,
    label: (
      <>
        <Icon name={CHIP_ICONS[kind]} />
        {t.composer.chips[kind]} <span className="clip muted">{chip && chipTitle(chip)}</span>
      </>
    ),
    disabled: !chip,
    choose: () => chip && attach(chip),
  });
  return [
    { ...item('picture', undefined), disabled: !map, choose: () => map && attach(pictureOf(map)) },
    item('selection', selection),
    item('file', file ?? (onMap ? { kind: 'file', path: pinned } : undefined)),
    item('step', step && { kind: 'step', agent: step.agent, seq: step.seq }),
  ];
}
