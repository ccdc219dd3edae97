import { speak } from '@nightwalk/web/language';
import * as vscode from 'vscode';

// For the words that the extension shares with the page. Its own go through `vscode.l10n`.
speak(vscode.env.language);
