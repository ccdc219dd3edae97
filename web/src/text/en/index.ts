import { assistant } from './assistant.ts';
import { common } from './common.ts';
import { panels } from './panels.ts';
import { replay } from './replay.ts';
import { review } from './review.ts';
import { sessions } from './sessions.ts';

export const english = { ...common, ...replay, ...panels, ...review, ...assistant, ...sessions };
