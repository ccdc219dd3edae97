import type { PlannedEdit, PlannedFile } from '@nightwalk/schema';
import { chooseSource, create } from '../../state/assistant/creating.ts';
import { type Proposal, showSheet } from '../../state/assistant/store.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Diff } from '../parts/Diff.tsx';
import { Empty } from '../parts/Empty.tsx';
import { Picker } from '../parts/Menu.tsx';
import { PathText } from '../parts/PathText.tsx';
import { Sheet } from './Sheet.tsx';

const isNew = (edit: PlannedEdit) => edit.before === undefined;

/** Every line that a create would write, before it writes any. */
export function CreationSheet({ proposal }: { proposal: Proposal }) {
  const { plan, busy, failure } = proposal;
  const edits = plan?.edits.toSorted((a, b) => Number(isNew(b)) - Number(isNew(a))) ?? [];
  const made = edits.filter(isNew).length;
  const footer = (
    <>
      {failure !== undefined && <p role="alert">{failure}</p>}
      <button type="button" className="button" onClick={() => showSheet(undefined)}>
        {t.cancel}
      </button>
      <button
        type="button"
        className="button create"
        disabled={busy || !plan}
        onClick={() => plan && create(proposal, plan)}
      >
        {t.creation.confirm}
      </button>
    </>
  );
  return (
    <Sheet title={t.creation.name} hint={plan && t.creation.summary(made, edits.length - made)} footer={footer}>
      {!plan && busy && <Empty>{t.creation.planning}</Empty>}
      {plan && (
        <ol className="chain">
          {plan.files.map((file) => (
            <Link key={file.path} file={file} proposal={proposal} />
          ))}
        </ol>
      )}
      {edits.map((edit) => (
        <Diff key={edit.path} diff={edit} tag={t.creation.tags[isNew(edit) ? 'made' : 'changed']} />
      ))}
    </Sheet>
  );
}

function Link({ file: { path, source, sources }, proposal }: { file: PlannedFile; proposal: Proposal }) {
  return (
    <li>
      <PathText path={path} />
      <Picker
        label={t.creation.source(plain(path))}
        value={source}
        options={sources.map(({ id }) => id)}
        titleOf={(option) => plain(sources.find(({ id }) => id === option)?.label ?? option)}
        onPick={(option) => chooseSource(proposal, path, option)}
      />
    </li>
  );
}
