import active from '../../../../templates/en/active.md';
import brief from '../../../../templates/en/brief.md';
import patterns from '../../../../templates/en/patterns.md';
import phrases from '../../../../templates/en/phrases.json';
import product from '../../../../templates/en/product.md';
import progress from '../../../../templates/en/progress.md';
import tech from '../../../../templates/en/tech.md';
import type { Templates } from './templates';

export const en: Templates = {
  pages: { brief, product, patterns, tech, active, progress },
  phrases,
  readmes: ['en'],
};
