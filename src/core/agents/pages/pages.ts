import type { Bank, PageFile, PageSet } from '../../bank/bank';
import { findBanks } from '../../bank/discovery';
import type { Project } from '../../project/project';
import { findInstructions, type InstructionFile, type Instructions } from './instructionFiles';

/** All that agents read in a project. No file is in two sets. */
export interface Pages {
  banks: Bank[];
  instructions: Instructions;
}

export async function findPages(project: Project): Promise<Pages> {
  const banks = await findBanks(project);
  return { banks, instructions: await findInstructions(project, banks) };
}

export const pageSetsOf = ({ banks, instructions }: Pages): PageSet[] => [...banks, instructions];

export const pageFilesOf = (pages: Pages): PageFile[] => pageSetsOf(pages).flatMap(({ files }) => files);

/** Those that people wrote, which are the ones to list and to count. */
export const writtenFilesOf = ({ files }: Instructions): InstructionFile[] =>
  files.filter(({ isGenerated }) => !isGenerated);

/** The sets that have a budget. A bank's takes in the rules, so the instruction files have their own only where there is none. */
export const budgetedSetsOf = (pages: Pages): PageSet[] =>
  pages.banks.length > 0 || !hasPages(pages) ? pages.banks : [pages.instructions];

/** There is something to check. */
export const hasPages = ({ banks, instructions }: Pages): boolean =>
  banks.length > 0 || writtenFilesOf(instructions).length > 0;
