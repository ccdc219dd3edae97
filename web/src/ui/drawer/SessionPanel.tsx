import type { Problem, ReplayHeader } from '@nightwalk/schema';
import type { Replay } from '../../playback/replay.ts';
import { lensTitle } from '../../run/header.ts';
import { showAgent } from '../../state/panels.ts';
import { formatCompact, formatCount, formatMoment } from '../../text/format.ts';
import { plain } from '../../text/plain.ts';
import { t } from '../../text/strings.ts';
import { Folded } from '../parts/Code.tsx';
import { AgentLight } from '../parts/Glyphs.tsx';

export function SessionPanel({ replay: { header } }: { replay: Replay }) {
  const { session, root, problems } = header;
  if (!session) return null;
  const moment = (time?: string) => time && formatMoment(new Date(time));
  const facts = [
    [t.session.agent, t.harness[session.harness]],
    [t.session.model, session.model],
    [t.session.started, moment(session.startedAt)],
    [t.session.ended, moment(session.endedAt)],
    [t.session.repository, root.path],
    [t.session.branch, session.gitBranch],
    [t.session.commit, session.commit],
    [t.session.log, session.path],
  ];
  return (
    <div className="session">
      {problems.length > 0 && <Problems problems={problems} />}
      <Agents header={header} />
      <dl>
        {facts.map(
          ([term, value]) =>
            value && (
              <div key={term}>
                <dt>{term}</dt>
                <dd>{plain(value)}</dd>
              </div>
            ),
        )}
      </dl>
    </div>
  );
}

function Problems({ problems }: { problems: Problem[] }) {
  const show = (shown: number) => (
    <ul aria-label={t.session.problems}>
      {[...problems.slice(0, shown).entries()].map(([key, { line, message }]) => (
        <li key={key}>
          {line !== undefined && <span className="muted">{t.session.line(line)} </span>}
          {plain(message)}
        </li>
      ))}
    </ul>
  );
  return (
    <section className="problems">
      <h2>{t.session.problems}</h2>
      <Folded lines={problems.length}>{show}</Folded>
    </section>
  );
}

function Agents({ header }: { header: ReplayHeader }) {
  const compact = (count?: number) => (count === undefined ? '–' : formatCompact(count));
  return (
    <table>
      <thead>
        <tr>
          {[t.session.agents, ...t.session.columns].map((column) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...header.agents.entries()].map(([agent, { stats }]) => (
          <tr key={agent}>
            <th scope="row">
              <button
                type="button"
                className="link clip"
                onClick={() => showAgent(header.agents.length > 1 ? agent : undefined)}
              >
                {header.agents.length > 1 && <AgentLight agent={agent} />}
                {lensTitle(header, agent)}
              </button>
            </th>
            <td>{formatCount(Object.values(stats.actions).reduce((sum, count) => sum + count))}</td>
            <td>{compact(stats.tokens?.input)}</td>
            <td>{compact(stats.tokens?.cached)}</td>
            <td>{compact(stats.tokens?.output)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
