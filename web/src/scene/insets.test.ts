import { expect, test } from 'vitest';
import { steadied } from './insets.ts';

test('an inset grows at once, keeps a line that went, and gives up a HUD that went', () => {
  const shown = { top: 100, right: 0, bottom: 40, left: 0 };
  expect(steadied({ ...shown, top: 83, left: 5 }, shown)).toEqual({ ...shown, left: 5 });
  expect(steadied({ ...shown, top: 32, bottom: 0 }, shown)).toMatchObject({ top: 32, bottom: 0 });
});
