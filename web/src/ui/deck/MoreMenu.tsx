import { saveImage, saveVideo } from '../../export/save.ts';
import { isExport } from '../../state/host.ts';
import { toggle } from '../../state/panels.ts';
import { shownPlayhead } from '../../state/player.ts';
import { copyLink } from '../../state/sessions.ts';
import { share } from '../../state/sharing.ts';
import { getState } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Icon } from '../parts/Icon.tsx';
import { Menu, type MenuItem } from '../parts/Menu.tsx';

export function MoreMenu() {
  return (
    <Menu label={t.deck.more} items={moreItems}>
      <Icon name="ellipsis" />
    </Menu>
  );
}

function moreItems(): MenuItem[] {
  const { map, replay, source } = getState();
  const session = source?.kind === 'log' ? replay?.header.session?.key : undefined;
  const step = replay?.steps[shownPlayhead(getState()) - 1];
  const link = session && { session, step: step && { agent: step.agent, seq: step.seq } };
  return [
    ...(link ? [{ key: 'link', label: t.rail.copyStepLink, choose: () => copyLink(link) }] : []),
    ...(replay?.header.session && !isExport ? [{ key: 'share', label: t.share.open, choose: share }] : []),
    { key: 'png', label: t.deck.saveImage, disabled: !map, choose: saveImage },
    { key: 'webm', label: t.deck.saveVideo, disabled: !map || !replay?.steps.length, choose: saveVideo },
    { key: 'help', label: t.help.name, choose: () => toggle('helpOpen') },
  ];
}
