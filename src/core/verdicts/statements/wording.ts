import { remembering } from '../../base/remembering';

// Ids are made from this, so a change here makes every recorded verdict due again.

const COMMENT = /<!--[^]*?-->/g;
/** What changes in a link or an import when a section moves: the steps up, and the page that has the anchor. */
const WAY_THERE =
  /(?<=\]\(<?|href=["'])(?:[^\s()"'#:]*\.md#|#)[^\s()"']*|(?<=\]\(<?|=["']|@|\]: )(?:\.\.?\/)+/g;
const QUOTE_MARGIN = /[\r\n][ \t>]+/g;
/** Emphasis, code marks, escapes, quotes, the lines of a drawing, and what ends a line of code. */
const FORMATTING = /[\s*_`\\'"‘’“”;,\u2500-\u257f]|\ufe0f/g;

/** What a text says, whatever a formatter makes of it. Signs stay: `>= 3.0` is not `< 30`. */
export const wordingOf = remembering((text) =>
  text
    .normalize('NFKC')
    .replace(COMMENT, '')
    .replace(WAY_THERE, '')
    .replace(QUOTE_MARGIN, '')
    .replace(FORMATTING, '')
    .replace(/^\||[.:。|]$/g, ''),
);
