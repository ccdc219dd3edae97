import type { Evidence } from '@nightwalk/schema';
import type { Direction } from '../../run/transport.ts';
import { t } from '../../text/strings.ts';
import { openFile } from '../files.ts';
import { host } from '../host.ts';
import { showTab } from '../panels.ts';
import { seekStep } from '../player.ts';
import { getState, setState, tell, tellFailure } from '../store.ts';
import { askForReport, whenReviewed } from './report.ts';
import { getReview, type Section, setReview, showsReview } from './store.ts';

export function showReview(section: Section = getReview().section) {
  if (!getState().replay?.header.session) return;
  if (section !== getReview().section) setReview({ section, chosen: undefined, detailed: false, marking: false });
  showTab('review');
}

/** Opens the review, and takes the keyboard there. */
export function enterReview() {
  showReview();
  if (showsReview(getState())) setState({ focusWanted: 'review' });
}

/** Opens a finding at its weightiest evidence, or at what it has on `path`. */
export function showFinding(id: string, path?: string) {
  showReview('findings');
  const { evidence = [], paths = [] } = getReview().standing.find((finding) => finding.id === id) ?? {};
  const first = evidence.find((own) => path !== undefined && own.path === path) ?? evidence[0];
  setReview({ chosen: id });
  if (first) showPosition(first.position);
  bringIntoSight(paths);
}

export function closeFinding() {
  setReview({ chosen: undefined, detailed: false });
}

/** Runs a job that needs the report, once that has come. Where there is none, the tab says why. */
export function withReport(job: () => void) {
  if (getReview().report) job();
  else whenReviewed(() => (getReview().report ? job() : showReview()));
}

export function jumpToFinding(direction: Direction) {
  const { standing, chosen } = getReview();
  const at = standing.findIndex(({ id }) => id === chosen);
  const next = standing.at(at < 0 ? Math.min(0, direction) : (at + direction) % standing.length);
  if (next) showFinding(next.id);
  else tell(t.findings.noneToJumpTo);
}

export function showEvidence({ position, path }: Evidence) {
  showPosition(position);
  if (path !== undefined) bringIntoSight([path]);
}

export function openEvidence({ position, path, lines }: Evidence) {
  if (path !== undefined) openFile(path, lines, position + 1);
}

/** Goes to a step, and shows its detail within the Review tab. */
export function showPosition(position: number) {
  const step = getState().replay?.steps[position];
  if (!step) return;
  seekStep(step);
  setReview({ detailed: true });
}

export function bringIntoSight(paths: readonly string[]) {
  const { replay, map } = getState();
  const files = paths.flatMap((path) => replay?.files.idOf.get(path) ?? []);
  if (files.length === 0) return;
  setState({ follow: false });
  map?.bringIntoSight(files);
}

/** The finding that takes the place of an open one opens in its turn. */
export async function dismiss(id: string, dismissed: boolean) {
  const { standing, chosen } = getReview();
  const next = id === chosen ? standing[standing.findIndex((finding) => finding.id === id) + 1] : undefined;
  try {
    await askForReport((replay) => host.request('nightwalk/ui/dismiss', { replay, id, dismissed }));
    if (next) showFinding(next.id);
  } catch (error) {
    tellFailure(error);
  }
}
