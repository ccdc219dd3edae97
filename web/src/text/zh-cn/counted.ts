import { formatCount } from '../format.ts';

/** The noun comes with its measure word, as in `个文件`. */
export const counted = (count: number, noun: string) => `${formatCount(count)} ${noun}`;
