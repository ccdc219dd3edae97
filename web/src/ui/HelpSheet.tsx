import { KEY_HELP } from '../state/keys.ts';
import { setState, useStore } from '../state/store.ts';
import { t } from '../text/strings.ts';
import { DECK_KEY_HELP } from './compare/keys.ts';
import { Dialog } from './parts/Dialog.tsx';
import { AgentLight, MarkGlyph, ScopeSign, Swatch } from './parts/Glyphs.tsx';
import { Badge } from './review/Badge.tsx';

const entriesOf = <T extends object>(words: T) => Object.entries(words) as [keyof T & string, string][];

export function HelpSheet() {
  const open = useStore((state) => state.helpOpen);
  const comparing = useStore((state) => state.comparison !== undefined);
  if (!open) return null;
  return (
    <Dialog title={t.help.name} onClose={() => setState({ helpOpen: false })}>
      <div className="help">
        <div>
          <dl>
            {(comparing ? DECK_KEY_HELP : KEY_HELP).map(([keys, meaning]) => (
              <div key={meaning}>
                <dt>
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
          <p className="muted">{comparing ? t.compare.help.badges : t.help.shift}</p>
        </div>
        <div>
          <h3>{t.help.map}</h3>
          <ul>
            {entriesOf(t.help.touches).map(([touch, meaning]) => (
              <li key={touch}>
                <Swatch touch={touch} /> {meaning}
              </li>
            ))}
            <li>
              <Swatch touch="edit" guess /> {t.help.guess}
            </li>
            <li>
              <i className="swatch tone-edit" /> {t.help.ghost}
            </li>
            <li>
              <i className="swatch tone-made" data-touch="edit" /> {t.help.made}
            </li>
            <li>
              <i className="agent-light tone-failure" /> {t.help.failure}
            </li>
            <li>
              <AgentLight agent={0} /> {t.help.agent}
            </li>
            <li>
              <span className="badges">
                <Badge rank={1} severity="high" />
                <Badge rank={2} severity="medium" />
                <Badge rank={3} severity="low" />
              </span>
              {t.help.findings}
            </li>
            {entriesOf(t.scope.states).map(([of, meaning]) => (
              <li key={of}>
                <ScopeSign of={of} /> {meaning}
              </li>
            ))}
          </ul>
          <h3>{t.help.deck}</h3>
          <ul className="two-columns">
            {entriesOf(t.help.tones).map(([tone, meaning]) => (
              <li key={tone}>
                <i className={`tick tone-${tone}`} /> {meaning}
              </li>
            ))}
            {entriesOf(t.help.marks).map(([kind, meaning]) => (
              <li key={kind}>
                <MarkGlyph kind={kind} /> {meaning}
              </li>
            ))}
          </ul>
        </div>
      </div>
    </Dialog>
  );
}
