import active from '../../../../templates/zh/active.md';
import brief from '../../../../templates/zh/brief.md';
import patterns from '../../../../templates/zh/patterns.md';
import phrases from '../../../../templates/zh/phrases.json';
import product from '../../../../templates/zh/product.md';
import progress from '../../../../templates/zh/progress.md';
import tech from '../../../../templates/zh/tech.md';
import type { Templates } from './templates';

export const zh: Templates = {
  pages: { brief, product, patterns, tech, active, progress },
  phrases,
  replyLanguage: 'Chinese',
  script: /\p{sc=Han}/u,
  readmes: ['zh', 'zh-cn', 'zh-hans', 'cn'],
};
