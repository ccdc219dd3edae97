import { useStore } from '../../state/store.ts';
import { t } from '../../text/strings.ts';
import { Dialog } from '../parts/Dialog.tsx';

/** A page cannot learn a folder's path from the system's own picker, so it asks for it in words. */
export function FolderDialog() {
  const question = useStore((state) => state.folderQuestion);
  if (!question) return null;
  return (
    <Dialog title={t.root.question} onClose={() => question.answer()}>
      <form className="actions" action={(fields) => question.answer(String(fields.get('folder')).trim())}>
        <label className="field">
          <input
            name="folder"
            aria-label={t.root.field}
            defaultValue={question.suggestion}
            spellCheck={false}
            required
          />
        </label>
        <button type="submit" className="button primary">
          {t.root.confirm}
        </button>
      </form>
    </Dialog>
  );
}
