import type { DirsPage, LotsPage, ReplayHeader, ReplaySource, StepsPage } from '@nightwalk/schema';
import type { Host } from '../host/host.ts';
import { assembleReplay, type Replay, type ReplayPages } from '../playback/replay.ts';

interface Loading {
  signal?: AbortSignal;
  onProgress?(share: number): void;
}

/** Opens a source and gathers its pages. When that fails or is aborted, nothing stays open in the sidecar. */
export async function loadReplay(host: Host, source: ReplaySource, loading: Loading): Promise<Replay> {
  const header = await host.request('nightwalk/ui/open', source, loading.signal);
  try {
    const pages = await gatherPages(host, header, undefined, loading);
    loading.signal?.throwIfAborted();
    return assembleReplay(pages);
  } catch (error) {
    closeReplay(host, header);
    throw error;
  }
}

/** Adds the folders, lots and steps that a newer header counts beyond the replay's own. */
export async function loadGrowth(host: Host, replay: Replay, header: ReplayHeader): Promise<Replay> {
  return assembleReplay(await gatherPages(host, header, replay.header, {}), replay);
}

async function gatherPages(
  host: Host,
  header: ReplayHeader,
  known: ReplayHeader | undefined,
  { signal, onProgress }: Loading,
): Promise<ReplayPages> {
  const { replay, dirCount, lotCount, stepCount } = header;
  let arrived = 0;

  async function gather<Page extends { next?: number }>(
    count: 'dirCount' | 'lotCount' | 'stepCount',
    ask: (offset: number) => Promise<Page>,
  ) {
    const pages: Page[] = [];
    if (known?.[count] === header[count]) return pages;
    for (let offset: number | undefined = known?.[count] ?? 0; offset !== undefined; ) {
      const page: Page = await ask(offset);
      pages.push(page);
      arrived += (page.next ?? header[count]) - offset;
      onProgress?.(arrived / (dirCount + lotCount + stepCount));
      offset = page.next;
    }
    return pages;
  }

  const [dirs, lots, steps] = await Promise.all([
    gather<DirsPage>('dirCount', (offset) => host.request('nightwalk/ui/dirs', { replay, offset }, signal)),
    gather<LotsPage>('lotCount', (offset) => host.request('nightwalk/ui/lots', { replay, offset }, signal)),
    gather<StepsPage>('stepCount', (offset) => host.request('nightwalk/ui/steps', { replay, offset }, signal)),
  ]);
  return { header, dirs, lots, steps };
}

export function closeReplay(host: Host, { replay }: ReplayHeader) {
  // It fails only when the sidecar has gone, and the replay with it.
  host.request('nightwalk/ui/close', { replay }).catch(() => {});
}
