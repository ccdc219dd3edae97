import type { Growth, ReplayHeader, ReplaySource } from '@nightwalk/schema';
import type { Host, Reply } from '../host/host.ts';
import { assembleReplay, type Replay, type ReplayPages } from '../playback/replay.ts';

interface Loading {
  signal?: AbortSignal;
  onProgress?(share: number): void;
}

/** Opens a source and gathers its pages. When that fails or is aborted, nothing stays open in the sidecar. */
export async function loadReplay(host: Host, source: ReplaySource, loading: Loading): Promise<Replay> {
  const header = await host.request('nightwalk/ui/open', source, loading.signal);
  try {
    const pages = await gatherPages(host, header, loading);
    loading.signal?.throwIfAborted();
    return assembleReplay(pages);
  } catch (error) {
    closeReplay(host, header);
    throw error;
  }
}

/** Adds the folders and lots that a newer header counts beyond the replay's own, and a growth's steps. */
export async function loadGrowth(
  host: Host,
  replay: Replay,
  header: ReplayHeader,
  growth?: Pick<Growth, 'from' | 'page'>,
): Promise<Replay> {
  const { dirs, files } = replay;
  const rest = <M extends PagedMethod>(method: M, offset: number | undefined) => gather(host, method, header, offset);
  const stepsFrom = Math.min(growth?.from ?? 0, replay.steps.length);
  const given = growth?.from === stepsFrom ? [growth.page] : [];
  const fetched = await rest('nightwalk/ui/steps', given[0] ? given[0].next : growth && stepsFrom);
  // The log may grow on meanwhile, so each list is fetched after the one that refers to it.
  const lots = await rest('nightwalk/ui/lots', fetched[0] || header.lotCount > files.count ? files.count : undefined);
  const newDirs = await rest('nightwalk/ui/dirs', lots[0] || header.dirCount > dirs.count ? dirs.count : undefined);
  return assembleReplay({ header, dirs: newDirs, lots, steps: [...given, ...fetched], stepsFrom }, replay);
}

async function gatherPages(host: Host, header: ReplayHeader, { signal, onProgress }: Loading): Promise<ReplayPages> {
  const { dirCount, lotCount, stepCount } = header;
  let arrived = 0;
  const all = <M extends PagedMethod>(method: M, count: number) =>
    gather(host, method, header, 0, signal, (offset, next = count) => {
      arrived += next - offset;
      onProgress?.(arrived / (dirCount + lotCount + stepCount));
    });
  const [dirs, lots, steps] = await Promise.all([
    all('nightwalk/ui/dirs', dirCount),
    all('nightwalk/ui/lots', lotCount),
    all('nightwalk/ui/steps', stepCount),
  ]);
  return { header, dirs, lots, steps };
}

type PagedMethod = 'nightwalk/ui/dirs' | 'nightwalk/ui/lots' | 'nightwalk/ui/steps';

/** The pages from `first` on; without it, none. */
export async function gather<M extends PagedMethod>(
  host: Host,
  method: M,
  { replay }: ReplayHeader,
  first: number | undefined,
  signal?: AbortSignal,
  onPage?: (offset: number, next: number | undefined) => void,
): Promise<Reply<M>[]> {
  const pages: Reply<M>[] = [];
  for (let offset = first; offset !== undefined; ) {
    const page: Reply<M> = await host.request(method, { replay, offset }, signal);
    pages.push(page);
    onPage?.(offset, page.next);
    offset = page.next;
  }
  return pages;
}

export function closeReplay(host: Host, { replay }: ReplayHeader) {
  // It fails only when the sidecar has gone, and the replay with it.
  host.request('nightwalk/ui/close', { replay }).catch(() => {});
}
