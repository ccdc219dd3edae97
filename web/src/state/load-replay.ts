import type { DirsPage, LotsPage, ReplayHeader, ReplaySource, StepsPage } from '@nightwalk/schema';
import type { Host } from '../host/host.ts';
import { assembleReplay, type Replay } from '../playback/replay.ts';

/** Opens a source and gathers its pages. When that fails or is aborted, nothing stays open in the sidecar. */
export async function loadReplay(
  host: Host,
  source: ReplaySource,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Replay> {
  const header = await host.request('nightwalk/ui/open', source, signal);
  const { replay, dirCount, lotCount, stepCount } = header;
  let arrived = 0;

  async function gather<Page extends { next?: number }>(count: number, ask: (offset: number) => Promise<Page>) {
    const pages: Page[] = [];
    for (let offset: number | undefined = 0; offset !== undefined; ) {
      const page: Page = await ask(offset);
      pages.push(page);
      arrived += (page.next ?? count) - offset;
      onProgress(arrived / (dirCount + lotCount + stepCount));
      offset = page.next;
    }
    return pages;
  }

  try {
    const [dirs, lots, steps] = await Promise.all([
      gather<DirsPage>(dirCount, (offset) => host.request('nightwalk/ui/dirs', { replay, offset }, signal)),
      gather<LotsPage>(lotCount, (offset) => host.request('nightwalk/ui/lots', { replay, offset }, signal)),
      gather<StepsPage>(stepCount, (offset) => host.request('nightwalk/ui/steps', { replay, offset }, signal)),
    ]);
    signal.throwIfAborted();
    return assembleReplay({ header, dirs, lots, steps });
  } catch (error) {
    closeReplay(host, header);
    throw error;
  }
}

export function closeReplay(host: Host, { replay }: ReplayHeader) {
  // It fails only when the sidecar has gone, and the replay with it.
  host.request('nightwalk/ui/close', { replay }).catch(() => {});
}
