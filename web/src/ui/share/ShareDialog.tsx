import './share.css';
import type { Extras, Manifest, Portion, PortionKind, PreparedExport } from '@nightwalk/schema';
import { useMemo, useState } from 'react';
import type { Replay } from '../../playback/replay.ts';
import { prepareExport, saveExport } from '../../state/sharing.ts';
import { setState } from '../../state/store.ts';
import { messageOf, revealed } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Dialog } from '../parts/Dialog.tsx';
import { useAnswer } from '../parts/hooks.ts';
import { Icon } from '../parts/Icon.tsx';
import { Scroller } from '../parts/Scroller.tsx';

const ALWAYS = ['paths', 'summaries', 'findings'] as const;
const EXTRAS = ['prompts', 'diffs', 'outputs'] as const;

const close = () => setState({ sharing: false });

/** It starts with no extras each time: what was safe to show of one session may not be of the next. */
export function ShareDialog({ replay: { header, lineage } }: { replay: Replay }) {
  const [extras, setExtras] = useState<Extras>({ prompts: false, diffs: false, outputs: false });
  const [saving, setSaving] = useState(false);
  const [unsaved, setUnsaved] = useState<{ prepared: PreparedExport; failure: string }>();
  const { replay } = header;
  // A restarted sidecar may give the same id, and has prepared nothing.
  const wish = useMemo(() => ({ replay, extras }), [replay, extras, lineage]);
  const answer = useAnswer(wish, prepareExport);
  const isCurrent = answer?.question === wish;
  const prepared = answer && 'value' in answer ? answer.value : undefined;
  const failure =
    isCurrent && 'failure' in answer ? answer.failure : unsaved?.prepared === prepared && unsaved?.failure;
  const portionOf = (kind: PortionKind) => prepared?.manifest.portions.find((portion) => portion.kind === kind);

  function save(prepared: PreparedExport) {
    setSaving(true);
    saveExport(replay, prepared).then(close, (error) => {
      setUnsaved({ prepared, failure: messageOf(error) });
      setSaving(false);
    });
  }

  return (
    <Dialog title={t.share.name} className="share" onClose={close}>
      <p className="muted">{t.share.hint}</p>
      <ul aria-label={t.share.contents} aria-busy={!isCurrent}>
        {ALWAYS.map((kind) => (
          <Row key={kind} kind={kind} portion={portionOf(kind)} included />
        ))}
        {EXTRAS.map((kind) => (
          <Row
            key={kind}
            kind={kind}
            portion={extras[kind] ? portionOf(kind) : undefined}
            included={extras[kind]}
            onChange={(included) => saving || setExtras({ ...extras, [kind]: included })}
          />
        ))}
      </ul>
      <Masking manifest={prepared?.manifest} />
      {failure && <p role="alert">{failure}</p>}
      <footer>
        <span className="clip muted" role="status">
          {isCurrent ? prepared && t.share.file(prepared.manifest) : t.share.preparing}
        </span>
        <button type="button" className="button" onClick={close}>
          {t.cancel}
        </button>
        <button
          type="button"
          className="button primary"
          disabled={!isCurrent || !prepared || saving}
          onClick={() => prepared && save(prepared)}
        >
          {t.share.save}
        </button>
      </footer>
    </Dialog>
  );
}

interface RowProps {
  kind: PortionKind;
  portion: Portion | undefined;
  included: boolean;
  /** Absent for what every export holds. */
  onChange?(included: boolean): void;
}

function Row({ kind, portion, included, onChange }: RowProps) {
  const [open, setOpen] = useState(false);
  const [title, hint] = t.share.portions[kind];
  return (
    <li aria-label={title}>
      <label>
        <input
          type="checkbox"
          checked={included}
          disabled={!onChange}
          onChange={({ target }) => onChange?.(target.checked)}
        />
        <span>
          <b>{title}</b> <span className="muted">{hint}</span>
        </span>
      </label>
      {portion && (
        <button
          type="button"
          className="picker"
          aria-label={t.share.look(portion.count)}
          title={t.share.look(portion.count)}
          aria-expanded={open}
          disabled={portion.count === 0}
          onClick={() => setOpen(!open)}
        >
          {t.share.count(portion.count)}
          <Icon name={open ? 'chevron-up' : 'chevron-down'} />
        </button>
      )}
      {portion && open && <Samples {...portion} />}
    </li>
  );
}

function Samples({ kind, count, samples }: Portion) {
  return (
    <Scroller label={t.share.portions[kind][0]} className="samples">
      {[...samples.entries()].map(([key, sample]) => (
        <code key={key}>{revealed(sample)}</code>
      ))}
      {count > samples.length && <span className="muted">{t.share.more(count - samples.length)}</span>}
    </Scroller>
  );
}

function Masking({ manifest }: { manifest: Manifest | undefined }) {
  return (
    <div className="masking">
      <Icon name="shield" />
      <p>
        {manifest && t.share.masked(manifest)} <span className="muted">{t.share.caution}</span>
      </p>
    </div>
  );
}
