import './chips.css';
import type { Attachment } from '@nightwalk/schema';
import { stepName } from '../../run/caption.ts';
import { keyOf } from '../../state/assistant/draft.ts';
import { plain, splitPath } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Icon, IconButton } from '../parts/Icon.tsx';

export const CHIP_ICONS = { picture: 'device-camera', selection: 'selection', file: 'file', step: 'debug-step-over' };

export function Chips({ chips, onRemove }: { chips: readonly Attachment[]; onRemove?(chip: Attachment): void }) {
  if (chips.length === 0) return null;
  return (
    <ul className="chips" aria-label={t.composer.attachments}>
      {chips.map((chip) => (
        <li key={keyOf(chip)} title={'path' in chip ? plain(chip.path) : undefined}>
          {chip.kind === 'picture' ? <img src={chip.url} alt="" /> : <Icon name={CHIP_ICONS[chip.kind]} />}
          <span className="clip">{chipTitle(chip)}</span>
          {onRemove && (
            <IconButton icon="close" label={t.composer.remove(chipTitle(chip))} onClick={() => onRemove(chip)} />
          )}
        </li>
      ))}
    </ul>
  );
}

export function chipTitle(chip: Attachment): string {
  if (chip.kind === 'picture') return t.composer.chips.picture;
  if (chip.kind === 'step') return stepName(chip);
  const { name } = splitPath(plain(chip.path));
  return chip.kind === 'file' ? name : `${name}:${t.range(chip.lines)}`;
}
