import { FileDecoration, ThemeColor, Uri, window, type Disposable } from 'vscode';
import type { Severity } from '../../core/bank/config';
import type { Finding } from '../../core/check/finding';
import { countOf, worstOf } from '../ui/figures';

const SCHEME = 'memory-bank-badge';
const COLOURS: Record<Severity, ThemeColor | undefined> = {
  error: new ThemeColor('list.errorForeground'),
  warning: new ThemeColor('list.warningForeground'),
  info: undefined,
};

/**
 * As a row's `resourceUri`, puts the count at its right edge, where a narrow sidebar cannot cut it off.
 * The file's own URI would count other linters' findings too.
 */
export function badgeFor(findings: Finding[]): Uri | undefined {
  const worst = worstOf(findings);
  return worst && Uri.from({ scheme: SCHEME, path: `/${worst}/${countOf(findings)}` });
}

export function drawBadges(): Disposable {
  return window.registerFileDecorationProvider({
    provideFileDecoration({ scheme, path }) {
      if (scheme !== SCHEME) return undefined;
      const [, severity, count] = path.split('/');
      // A badge holds two characters.
      return new FileDecoration(Number(count) > 9 ? '9+' : count, undefined, COLOURS[severity as Severity]);
    },
  });
}
