import type { AssistantState } from '@nightwalk/schema';
import type { Replay } from '../../playback/replay.ts';
import { askSuggested } from '../../state/assistant/asking.ts';
import { showModelSettings } from '../../state/assistant/draft.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Icon } from '../parts/Icon.tsx';

export function Welcome({ replay, overview: { model, suggestions } }: { replay: Replay; overview: AssistantState }) {
  const { session } = replay.header;
  return (
    <div className="welcome">
      <h2>
        <Icon name="sparkle" />
        {model ? t.assistant.welcome[session ? 'session' : 'map'] : t.assistant.noModel}
      </h2>
      <p className="muted">{model ? t.assistant.welcomeHint : t.assistant[session ? 'noModelHint' : 'needsModel']}</p>
      <fieldset className="suggestions" aria-label={t.assistant.suggestions}>
        {(model ? suggestions : []).map((question) => (
          <button key={question} type="button" onClick={() => askSuggested(question)}>
            {plain(question)}
          </button>
        ))}
        {session && (
          <button type="button" onClick={() => askSuggested(t.assistant.brief, { briefing: true })}>
            <Icon name="checklist" />
            {t.assistant.brief}
          </button>
        )}
        {!model && (
          <button type="button" onClick={showModelSettings}>
            <Icon name="gear" />
            {t.assistant.setUp}
          </button>
        )}
      </fieldset>
    </div>
  );
}
