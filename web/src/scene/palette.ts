/** Only activity has colour. The panels round the map use the same ones. */
export const PALETTE = {
  hit: '#86bd6b',
  read: '#aed0ff',
  edit: '#ffab40',
  /** What the user made from an answer, in the colour of the create buttons. */
  made: '#c58bff',
  failure: '#ff4d5e',
  /** The user's scope, and the edits that strayed out of it. */
  scope: '#5fe8c4',
  stray: '#ff8ad0',
  unvisited: '#39456a',
  night: '#060810',
} as const;

const SUBAGENT_COLOURS = ['#c9a2ff', '#5fe3d6', '#ff9bd2', '#8f9dff'] as const;

/** The colour of an agent's light, by its index in the header. */
export const agentColour = (agent: number): string =>
  SUBAGENT_COLOURS[(agent - 1) % SUBAGENT_COLOURS.length] ?? '#fff1d6';

/** A `#rrggbb` colour as the shaders take it: from 0 to 1, and as displayed. */
export function channels(colour: string): [number, number, number] {
  const packed = Number.parseInt(colour.slice(1), 16);
  return [(packed >> 16) / 255, ((packed >> 8) & 255) / 255, (packed & 255) / 255];
}
