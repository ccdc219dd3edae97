import { takeBack } from '../../state/assistant/creating.ts';
import { type Receipt, setChat } from '../../state/assistant/store.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Icon, IconButton } from '../parts/Icon.tsx';

export function ReceiptBar({ receipt }: { receipt: Receipt }) {
  const { plan, undo } = receipt;
  const paths = plain(plan.files.map(({ path }) => path).join(', '));
  const done = t.creation.done(paths, plan.edits.length - plan.files.length);
  return (
    <div className="notice-bar receipt" role="status">
      <Icon name="check" />
      <p className="clip" title={done}>
        {done}
      </p>
      {undo ? (
        <button type="button" className="link" onClick={() => takeBack(receipt)}>
          {t.creation.undo}
        </button>
      ) : (
        <span className="clip muted">{t.creation.undoInEditor}</span>
      )}
      <IconButton icon="close" label={t.creation.keep} onClick={() => setChat({ receipts: [], wantsFocus: true })} />
    </div>
  );
}
