// The licences of the libraries that ship inside the binary, the page and the extension.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Metafile } from 'esbuild';
import { inProject } from './project.ts';

export const NOTICES = 'ThirdPartyNotices.txt';
const LICENCE_FILE = /^(licen[cs]e|copying|notice|unlicense)/i;
const RULE = '-'.repeat(80);

interface Library {
  name: string;
  version: string;
  license?: string | null;
  folder: string;
}

interface CargoMetadata {
  packages: (Omit<Library, 'folder'> & { id: string; manifest_path: string })[];
  workspace_members: string[];
  resolve: { nodes: { id: string; deps: { pkg: string; dep_kinds: { kind: string | null }[] }[] }[] };
}

/** A text that several libraries share stands once, under all their names. */
export function notices(others: Library[] = []): string {
  const byText = new Map<string, string[]>();
  for (const library of [...crates(), ...others]) {
    for (const text of licenceTexts(library)) {
      byText.set(text, [...(byText.get(text) ?? []), `${library.name} ${library.version} (${library.license})`]);
    }
  }
  const sections = [...byText].map(([text, names]) => `${names.join('\n')}\n\n${text}`);
  const page = readFileSync(inProject('web/dist/licences.md'), 'utf8');
  return ['Nightwalk includes these libraries.', ...sections, page].join(`\n\n${RULE}\n\n`);
}

/** The npm packages in a bundle that was built in `folder`. */
export function packagesIn(bundle: Metafile, folder: string): Library[] {
  const roots = Object.keys(bundle.inputs).flatMap((input) => input.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  return [...new Set(roots)].map((root) => {
    const manifest: Omit<Library, 'folder'> = JSON.parse(readFileSync(join(folder, root, 'package.json'), 'utf8'));
    return { ...manifest, folder: join(folder, root) };
  });
}

/** Without those that only build or test the binary. */
function crates(): Library[] {
  const flags = ['--locked', '--format-version=1', '--filter-platform=host-tuple'];
  const json = execFileSync('cargo', ['metadata', ...flags], { cwd: inProject('.'), maxBuffer: 1 << 28 });
  const { packages, workspace_members: own, resolve }: CargoMetadata = JSON.parse(json.toString());
  const dependencies = new Map(resolve.nodes.map((node) => [node.id, node.deps]));
  const linked = new Set(own);
  for (const id of linked) {
    for (const { pkg, dep_kinds } of dependencies.get(id) ?? []) {
      if (dep_kinds.some(({ kind }) => kind === null)) linked.add(pkg);
    }
  }
  return packages
    .filter(({ id }) => linked.has(id) && !own.includes(id))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/** Libraries that wrap C sources keep those licences a folder or two down. */
function licenceTexts({ folder }: Library): string[] {
  const within = (folder: string, depth: number): string[] =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return depth > 0 && entry.name !== 'node_modules' ? within(path, depth - 1) : [];
      return LICENCE_FILE.test(entry.name) ? [readFileSync(path, 'utf8').trim()] : [];
    });
  const texts = [...new Set(within(folder, 3))];
  return texts.length > 0 ? texts : ['These packages name their licence, and hold no text of it.'];
}
