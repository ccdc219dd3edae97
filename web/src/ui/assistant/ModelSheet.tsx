import type { AssistantState } from '@nightwalk/schema';
import { useState } from 'react';
import { host } from '../../state/host.ts';
import { messageOf, plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { WholeCode } from '../parts/Code.tsx';
import { Sheet } from './Sheet.tsx';

/** In a browser the command line chooses the model, so that no page ever holds a key. */
export function ModelSheet({ overview: { model } }: { overview: AssistantState }) {
  const hint = model ? plain([model.name, model.url].join(' · ')) : t.assistant.noModel;
  return (
    <Sheet title={t.composer.settings} hint={hint}>
      {model && <ConnectionTest />}
      <p>{t.model.hint}</p>
      <WholeCode text={t.model.example} />
      <dl className="options">
        {t.model.options.map(([name, meaning]) => (
          <div key={name}>
            <dt>
              <code>{name}</code>
            </dt>
            <dd className="muted">{meaning}</dd>
          </div>
        ))}
      </dl>
    </Sheet>
  );
}

function ConnectionTest() {
  const [outcome, setOutcome] = useState<{ text: string; tone?: 'passed' | 'failure' }>();
  const test = () => {
    setOutcome({ text: t.model.testing });
    host.request('nightwalk/ui/testModel', {}).then(
      ({ message }) => setOutcome({ text: plain(message), tone: 'passed' }),
      (error) => setOutcome({ text: messageOf(error), tone: 'failure' }),
    );
  };
  return (
    <div className="connection-test">
      <button type="button" className="button" onClick={test}>
        {t.model.test}
      </button>
      <p role="status" className={outcome?.tone ? `tone-${outcome.tone}` : 'muted'}>
        {outcome?.text}
      </p>
    </div>
  );
}
