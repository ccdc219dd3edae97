import { host } from '../../state/host.ts';
import { t } from '../../text/strings.ts';

/** In an export, says which kinds of text its maker kept back. */
export function LeftOut() {
  const absent = (['prompts', 'diffs', 'outputs'] as const).filter((kind) => host.extras?.[kind] === false);
  return absent.length > 0 && <p className="muted">{t.exported.without(absent)}</p>;
}
