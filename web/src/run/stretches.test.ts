import { expect, test } from 'vitest';
import { stretchTitle } from './stretches.ts';

test("in English, a stretch keeps the sidecar's title", () => {
  expect(stretchTitle({ kind: 'step', step: 9 }, 'Step #a2.4')).toBe('Step #a2.4');
  expect(stretchTitle({ kind: 'turn', step: 9 }, 'Turn 3')).toBe('Turn 3');
  expect(stretchTitle({ kind: 'session' }, 'Whole session')).toBe('Whole session');
});
