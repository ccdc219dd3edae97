import type { ComparedFile, CompareParams, Figures, ReplayHeader, ReplaySource } from '@nightwalk/schema';
import { useEffect, useState } from 'react';
import { mapPair, type Pair } from '../../playback/joint.ts';
import { assembleReplay, type Replay } from '../../playback/replay.ts';
import { host } from '../../state/host.ts';
import { closeReplay, gather } from '../../state/load-replay.ts';
import { getState, useStore } from '../../state/store.ts';
import { messageOf } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';

export interface Comparison {
  sources: Pair<ReplaySource>;
  replays: Pair<Replay>;
  figures: Pair<Figures>;
  /** Edited before read before seen, and by path. */
  files: readonly ComparedFile[];
}

/** Who touched a file. */
export type Share = 'left' | 'both' | 'right';

export const shareOf = ({ left, right }: ComparedFile): Share => (left && right ? 'both' : left ? 'left' : 'right');

export const agentOf = ({ header: { session } }: Replay) => (session ? t.harness[session.harness] : '');

export const idsOf = ({ replays: [left, right] }: Pick<Comparison, 'replays'>) => ({
  left: left.header.replay,
  right: right.header.replay,
});

/** Holds both sessions open. After a restart of the sidecar, the old comparison stays until the new one is there. */
export function useComparison(sources: CompareParams): { comparison?: Comparison; failure?: string } {
  const [outcome, setOutcome] = useState<{ comparison?: Comparison; failure?: string }>({});
  const sidecarUp = useStore((state) => state.sidecarUp);
  useEffect(() => {
    if (!sidecarUp) return;
    const holding = new AbortController();
    const { signal } = holding;
    load(sources, signal).then(
      (comparison) => signal.aborted || setOutcome({ comparison }),
      (error) => signal.aborted || setOutcome({ failure: messageOf(error) }),
    );
    return () => holding.abort();
  }, [sources, sidecarUp]);
  return outcome;
}

async function load({ left, right }: CompareParams, signal: AbortSignal): Promise<Comparison> {
  const opened = await host.request('nightwalk/ui/compare', { left, right }, signal);
  const sides = [opened.left, opened.right] as const;
  const headers = mapPair(sides, ({ header }) => header);
  // A later sidecar gives the same ids to other replays.
  const close = () => getState().sidecarUp && mapPair(headers, (header) => closeReplay(host, header));
  if (signal.aborted) close();
  else signal.addEventListener('abort', close);

  const [dirs, lots, leftSteps, rightSteps, files] = await Promise.all([
    gather(host, 'nightwalk/ui/dirs', headers[0], 0, signal),
    gather(host, 'nightwalk/ui/lots', headers[0], 0, signal),
    gather(host, 'nightwalk/ui/steps', headers[0], 0, signal),
    gather(host, 'nightwalk/ui/steps', headers[1], 0, signal),
    gatherFiles(headers, signal),
  ]);
  const first = assembleReplay({ header: headers[0], dirs, lots, steps: leftSteps });
  const second = assembleReplay({ header: headers[1], dirs: [], lots: [], steps: rightSteps, stepsFrom: 0 }, first);
  return { sources: [left, right], replays: [first, second], figures: mapPair(sides, ({ figures }) => figures), files };
}

async function gatherFiles([left, right]: Pair<ReplayHeader>, signal: AbortSignal): Promise<ComparedFile[]> {
  const pages: ComparedFile[][] = [];
  for (let offset: number | undefined = 0; offset !== undefined; ) {
    const params: { left: number; right: number; offset: number } = { left: left.replay, right: right.replay, offset };
    const page = await host.request('nightwalk/ui/comparedFiles', params, signal);
    pages.push(page.files);
    offset = page.next;
  }
  return pages.flat();
}
