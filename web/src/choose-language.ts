import { speak } from './text/language.ts';

// An editor names its display language, which need not be that of the browser that it runs in.
const page = document.documentElement;
page.lang = speak(page.dataset.locale ?? navigator.language);
