import type { Attachment } from '@nightwalk/schema';
import { stepName } from '../../run/caption.ts';
import type { MapView } from '../../scene/map-view.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { host } from '../host.ts';
import { showTab } from '../panels.ts';
import { getState } from '../store.ts';
import { getChat, setChat, showSheet } from './store.ts';

/** Models see no more in a larger picture, and charge more for it. */
const PICTURE_SIDE = 1024;
const PICTURE_QUALITY = 0.85;

type Subject = Exclude<Attachment, { kind: 'picture' }>;

/** What `explain` last put in the box, which the next may replace as long as the user has not changed it. */
let offered: { text: string; chip: Subject } | undefined;

export function openAssistant() {
  showTab('assistant');
  showSheet(undefined);
}

export function showModelSettings() {
  if (host.setUpModel) host.setUpModel();
  else showSheet('model');
}

/** Fills in a question and its chip, for the user to send. Words of their own are kept. */
export function explain(chip: Subject) {
  const { text, chips } = getChat();
  const untouched = text === offered?.text;
  if (untouched) setChat({ chips: chips.filter((own) => own !== offered?.chip) });
  offered = { text: plain(questionAbout(chip)), chip };
  if (untouched || !text.trim()) setChat({ text: offered.text });
  attach(chip);
  openAssistant();
}

/** A chip takes the place of an earlier one for the same thing. */
export function attach(chip: Attachment) {
  setChat(({ chips }) => ({ chips: [...chips.filter((own) => keyOf(own) !== keyOf(chip)), chip], wantsFocus: true }));
}

export function detach(chip: Attachment) {
  setChat(({ chips }) => ({ chips: chips.filter((own) => own !== chip), wantsFocus: true }));
}

export function pictureOf(map: MapView): Attachment {
  const whole = map.snapshot();
  const scale = Math.min(1, PICTURE_SIDE / Math.max(whole.width, whole.height));
  const [width, height] = [Math.round(whole.width * scale), Math.round(whole.height * scale)];
  const picture = Object.assign(document.createElement('canvas'), { width, height });
  const pen = picture.getContext('2d') as CanvasRenderingContext2D;
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(whole, 0, 0, width, height);
  return { kind: 'picture', url: picture.toDataURL('image/jpeg', PICTURE_QUALITY) };
}

export function keyOf(chip: Attachment): string {
  switch (chip.kind) {
    case 'picture':
      return chip.kind;
    case 'step':
      return `${chip.kind} ${stepName(chip)}`;
    case 'file':
      return `${chip.kind} ${chip.path}`;
    case 'selection':
      return `${chip.kind} ${chip.lines} ${chip.path}`;
  }
}

function questionAbout(chip: Subject): string {
  switch (chip.kind) {
    case 'step':
      return t.assistant.explainStep(stepName(chip));
    case 'file':
      return t.assistant.explainFile(chip.path, getState().replay?.header.session !== undefined);
    case 'selection':
      return t.assistant.explainSelection(chip.path, t.lines([chip.lines]));
  }
}
