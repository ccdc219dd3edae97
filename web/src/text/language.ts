export type Language = 'en' | 'zh-CN';

let spoken: Language | undefined;

/** Simplified Chinese for those who read it, and English for all others. */
export function languageFor(locale: string): Language {
  return /^zh(-(hans|cn|sg|my)\b|$)/i.test(locale) ? 'zh-CN' : 'en';
}

/** Modules take their words as they load, so an entry point calls this from its first import. */
export function speak(locale: string): Language {
  if (spoken) throw new Error('The language was chosen after it was first used.');
  spoken = languageFor(locale);
  return spoken;
}

export function language(): Language {
  spoken ??= 'en';
  return spoken;
}
