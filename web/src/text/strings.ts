import { english } from './en/index.ts';
import { language } from './language.ts';
import { chinese } from './zh-cn/index.ts';

/** Every word that the UI shows. Each language is one object of the same shape. */
export const t = { en: english, 'zh-CN': chinese }[language()];
