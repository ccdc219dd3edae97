/** What a review lays over the city. It speaks of the whole session, whatever the lens. */
export interface Annotations {
  /** The most important first. */
  pins: readonly Pin[];
  /** The files of the finding that the user has chosen. */
  spotlit: readonly string[];
  scope: ScopeShape | undefined;
}

export const NO_ANNOTATIONS: Annotations = { pins: [], spotlit: [], scope: undefined };

export interface Badge {
  rank: number;
  severity: keyof typeof BADGES;
}

/** A finding's badge, beside the name of a file. */
export interface Pin extends Badge {
  finding: string;
  path: string;
  /** The playhead from which it shows. */
  from: number;
}

export interface ScopeShape {
  /** Every file inside. */
  files: readonly number[];
  /** The outermost folders that lie wholly inside, and the files inside that stand on none of their blocks. */
  folders: readonly number[];
  loose: readonly number[];
  /** Inside, and neither read nor edited. */
  unvisited: readonly number[];
  /** Outside, and edited. */
  strays: readonly number[];
}

export const BADGE_SIDE = 18;

/** Severity shows in shape as well as colour, on the map as in the panels: a diamond, a square, a ring. */
export const BADGES = {
  high: {
    shape:
      'M7.7.9a1.9 1.9 0 0 1 2.6 0l6.8 6.8a1.9 1.9 0 0 1 0 2.6l-6.8 6.8a1.9 1.9 0 0 1-2.6 0L.9 10.3a1.9 1.9 0 0 1 0-2.6z',
    fill: '#ff7380',
    edge: '#ff7380',
    ink: '#2b0309',
  },
  medium: {
    shape: 'M5.5 2.5h7a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7a3 3 0 0 1-3-3v-7a3 3 0 0 1 3-3z',
    fill: '#ffe27a',
    edge: '#ffe27a',
    ink: '#261d00',
  },
  low: { shape: 'M2.5 9a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0z', fill: '#141a2c', edge: '#aab6de', ink: '#e6eaf4' },
} as const;
