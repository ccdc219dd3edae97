import { ReplaySourceSchema } from '@nightwalk/web/messages';
import * as v from 'valibot';
import type * as vscode from 'vscode';
import type { ReplayPanel } from '../replay/panel.ts';
import type { ReplayPanels } from '../replay/panels.ts';
import { Walk } from './walk.ts';
import type { WalkTab } from './walk-tabs.ts';

const STORAGE_KEY = 'walk.v1';
const Place = v.object({ source: ReplaySourceSchema, path: v.string() });

/** Carries the walk over a reload, after which VS Code reopens no diff of texts that are not files. */
export class WalkBookmark {
  private beforeReload?: v.InferOutput<typeof Place>;

  constructor(
    private readonly storage: vscode.Memento,
    private readonly panels: ReplayPanels,
  ) {
    const stored = storage.get(STORAGE_KEY);
    if (!v.is(Place, stored)) return;
    this.beforeReload = stored;
    this.moveTo(undefined);
  }

  moveTo(tab: WalkTab | undefined): void {
    void this.storage.update(STORAGE_KEY, tab && { source: tab.source, path: tab.path });
  }

  /** Shows the diff again, if the walk was in this replay. */
  async resumeIn(panel: ReplayPanel): Promise<void> {
    const place = this.beforeReload;
    if (!place || this.panels.showing(place.source) !== panel) return;
    this.beforeReload = undefined;
    const { replay } = await panel.whenOpen();
    if (replay !== undefined) await (await Walk.of(panel, replay)).resume(place.path);
  }
}
