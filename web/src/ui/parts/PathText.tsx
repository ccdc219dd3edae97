import { plain, splitPath } from '../../text/plain.ts';

/** A path whose folder gives way first when room runs out. */
export function PathText({ path }: { path: string }) {
  const { folder, name } = splitPath(plain(path));
  return (
    <span className="path" title={folder + name}>
      <span className="clip muted">{folder}</span>
      <span className="clip">{name}</span>
    </span>
  );
}
