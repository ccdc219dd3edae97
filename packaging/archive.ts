// Packs the command line for this platform, under the name that install.sh asks for.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NOTICES, notices } from './notices.ts';
import { BINARY_NAME, binaryAndOutput, inProject, PLATFORM } from './project.ts';

const [binary, folder] = binaryAndOutput('archive.ts BINARY OUT_FOLDER');
const name = `nightwalk-${PLATFORM}.tar.gz`;

const staging = mkdtempSync(join(tmpdir(), 'nightwalk-'));
try {
  cpSync(binary, join(staging, BINARY_NAME), { dereference: true });
  cpSync(inProject('LICENSE'), join(staging, 'LICENSE'));
  writeFileSync(join(staging, NOTICES), notices());
  // Plain names only: GNU tar takes a Windows drive for a remote host.
  execFileSync('tar', ['-czf', name, BINARY_NAME, 'LICENSE', NOTICES], { cwd: staging });
  mkdirSync(folder, { recursive: true });
  cpSync(join(staging, name), join(folder, name));
} finally {
  rmSync(staging, { recursive: true });
}
console.log(join(folder, name));
