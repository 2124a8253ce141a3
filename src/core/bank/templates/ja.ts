import active from '../../../../templates/ja/active.md';
import brief from '../../../../templates/ja/brief.md';
import patterns from '../../../../templates/ja/patterns.md';
import phrases from '../../../../templates/ja/phrases.json';
import product from '../../../../templates/ja/product.md';
import progress from '../../../../templates/ja/progress.md';
import tech from '../../../../templates/ja/tech.md';
import type { Templates } from './templates';

export const ja: Templates = {
  pages: { brief, product, patterns, tech, active, progress },
  phrases,
  replyLanguage: 'Japanese',
  script: /[\p{sc=Hiragana}\p{sc=Katakana}]/u,
  readmes: ['ja', 'jp', 'ja-jp'],
};
