import type { Host } from './host.ts';

/** What an editor would do, and a browser leaves to the page itself. */
export type PageServices = Pick<Host, 'openFile' | 'showChanges' | 'followFiles' | 'walk' | 'chooseFolder' | 'atHand'>;

/** What a browser's window does, with a sidecar or without. */
export const windowServices: Pick<Host, 'setTitle' | 'saveFile' | 'copy' | 'openLink'> = {
  setTitle(title) {
    document.title = `${title} – Nightwalk`;
  },
  async saveFile(name, bytes) {
    const link = document.createElement('a');
    link.download = name;
    link.href = URL.createObjectURL(new Blob([bytes]));
    link.click();
    URL.revokeObjectURL(link.href);
  },
  copy: (text) => navigator.clipboard.writeText(text),
  openLink: (url) => void open(url, '_blank', 'noopener,noreferrer'),
};

/** An editor puts the kind of its theme on the body. Here the system's choice goes there. */
export function followColourScheme() {
  const light = matchMedia('(prefers-color-scheme: light)');
  const follow = () => document.body.classList.toggle('system-light', light.matches);
  light.addEventListener('change', follow);
  follow();
}
