import { useEffect, useEffectEvent } from 'react';
import type { Pair } from '../../playback/joint.ts';
import type { Replay } from '../../playback/replay.ts';
import { landmarksOf } from '../../run/landmarks.ts';
import { nextStop } from '../../run/transport.ts';
import { direction, type KeyActions, type KeyHelp, lendKeys, stride } from '../../state/keys.ts';
import { toggleView } from '../../state/panels.ts';
import { t } from '../../text/strings.ts';
import type { Playheads } from './playheads.ts';

export const DECK_KEY_HELP: KeyHelp = [
  [['A', 'B'], t.compare.help.deck],
  [[t.help.space], t.compare.playHint],
  [['←', '→'], t.help.keys.step],
  [['Home', 'End'], t.help.keys.ends],
  [['E'], t.help.keys.edit],
  [['X'], t.help.keys.failure],
  [['V'], t.help.keys.view],
  [['?'], t.help.keys.help],
];

/** A replay's keys, for the deck that was used last. */
export function useDeckKeys(replays: Pair<Replay>, { at, course: { lead }, seek, togglePlay }: Playheads) {
  const jump = (kind: 'edits' | 'failures') => (event: KeyboardEvent) =>
    seek(lead, nextStop(landmarksOf(replays[lead], undefined)[kind], at[lead], direction(event)) ?? at[lead]);
  const actions = useEffectEvent(
    (): KeyActions => ({
      ' ': (event) => event.repeat || togglePlay(),
      arrowleft: (event) => seek(lead, at[lead] - stride(event)),
      arrowright: (event) => seek(lead, at[lead] + stride(event)),
      home: () => seek(lead, 0),
      end: () => seek(lead, Number.POSITIVE_INFINITY),
      e: jump('edits'),
      x: jump('failures'),
      a: () => seek(0, at[0]),
      b: () => seek(1, at[1]),
      v: toggleView,
    }),
  );
  useEffect(() => lendKeys(actions), []);
}
