import type { Extras, PreparedExport, ReplayId } from '@nightwalk/schema';
import { t } from '../text/strings.ts';
import { host } from './host.ts';
import { getState, setState, tell } from './store.ts';

export interface Wish {
  replay: ReplayId;
  extras: Extras;
}

export function share() {
  if (getState().replay?.header.session) setState({ sharing: true });
  else tell(t.share.noSession);
}

export const prepareExport = (wish: Wish) => host.request('nightwalk/ui/prepareExport', wish);

export async function saveExport(replay: ReplayId, prepared: PreparedExport) {
  const bytes = new Uint8Array(prepared.manifest.bytes);
  for (let offset: number | undefined = 0; offset !== undefined; ) {
    const params = { replay, export: prepared.export, offset };
    const page: { text: string; next?: number } = await host.request('nightwalk/ui/exportText', params);
    new TextEncoder().encodeInto(page.text, bytes.subarray(offset));
    offset = page.next;
  }
  await host.saveFile(prepared.manifest.name, bytes);
}
