import { expect, test } from 'vitest';
import { speak } from '../text/language.ts';

test("the sidecar's titles of stretches are put into the user's language", async () => {
  speak('zh-cn');
  const { stretchTitle } = await import('./stretches.ts');
  expect(stretchTitle({ kind: 'step', step: 9 }, 'Step #a2.4')).toBe('步骤 #a2.4');
  expect(stretchTitle({ kind: 'turn', step: 9 }, 'Turn 3')).toBe('第 3 轮');
  expect(stretchTitle({ kind: 'session' }, 'Whole session')).toBe('整个会话');
});
