import {
  ACTIVE,
  BRIEF,
  expectFindings,
  PATTERNS,
  PRODUCT,
  PROGRESS,
  TECH,
} from '../../../support/expectations';
import { lines } from '../../../support/repository';

describe('placeholder', () => {
  it('reports open questions and template text, once a section', () =>
    expectFindings('placeholder', {
      bank: {
        [BRIEF]: lines(
          '# ‹[Your project name]›',
          '',
          '## Goals',
          '- ‹[Goal 1]›',
          '- [Goal 2]',
          '## Scope',
          '‹> ❓ What is out of scope?›',
        ),
        [PRODUCT]: lines(
          '# Product',
          '**Last updated:** ‹YYYY-MM-DD›',
          '## Why',
          '‹Lorem ipsum dolor› sit.',
          '## Who',
          '‹[ここに記入]›',
        ),
      },
    }));

  it('reports unwritten sections and empty core files', () =>
    expectFindings('placeholder', {
      bank: {
        [TECH]: lines(
          '# Tech',
          '## Stack',
          '‹_TBD_›',
          '## Setup',
          '<!-- note -->',
          '- ‹TODO›',
          '## Limits',
          '‹待补充›',
        ),
        [PATTERNS]: lines('# ‹Patterns›', '## Layers', '<!-- Fill this in. -->'),
        [ACTIVE]: '‹›',
      },
    }));

  it('leaves states, formats, links, code and records alone', () =>
    expectFindings('placeholder', {
      bank: {
        [PROGRESS]: lines(
          '# Progress',
          '## Export',
          'Todo',
          '## Status',
          'TODO',
          '## Labels',
          'TBD',
          '',
          'But they will be A6.',
          '## Next',
          'TODO: add paging',
        ),
        [TECH]: lines(
          '# Tech',
          '- Dates are written YYYY-MM-DD, and entries open with [Date] and a title.',
          '- Press [Add to cart], or see [Describe the API](https://host.invalid) and [Your project].',
          '- `[Your project name]` and "Lorem ipsum dolor" are replaced at build time.',
          '```',
          '[Your project name]',
          '```',
          '[your project]: https://host.invalid',
          '## Entry template',
          '- Why: [Describe the reason]',
        ),
        'memory-bank/tasks/one.md': lines('# [Your project name]', 'TBD'),
        'memory-bank/architecture-overview.md': '',
      },
    }));
});
