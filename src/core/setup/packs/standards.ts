import accessibility from '../../../../templates/standards/ACCESSIBILITY.md';
import agenticSafety from '../../../../templates/standards/AGENTIC-SAFETY.md';
import codeQuality from '../../../../templates/standards/CODE-QUALITY.md';
import codeReview from '../../../../templates/standards/CODE-REVIEW.md';
import logging from '../../../../templates/standards/LOGGING.md';
import memoryBank from '../../../../templates/standards/MEMORY-BANK.md';
import rulesFileIntegrity from '../../../../templates/standards/RULES-FILE-INTEGRITY.md';
import secrets from '../../../../templates/standards/SECRETS.md';
import securityGuardrails from '../../../../templates/standards/SECURITY-GUARDRAILS.md';
import securityRules from '../../../../templates/standards/SECURITY-RULES.md';
import supplyChain from '../../../../templates/standards/SUPPLY-CHAIN.md';
import workflow from '../../../../templates/standards/WORKFLOW.md';
import type { Setup } from '../../changes/parts';

export const STANDARDS_FOLDER = 'standards';

/** The pages that personal-memory-bank requires. */
export const REQUIRED_STANDARDS = ['CODE-REVIEW', 'WORKFLOW', 'SECURITY-GUARDRAILS', 'CODE-QUALITY'];

const PAGES = {
  ACCESSIBILITY: accessibility,
  'AGENTIC-SAFETY': agenticSafety,
  'CODE-QUALITY': codeQuality,
  'CODE-REVIEW': codeReview,
  LOGGING: logging,
  'MEMORY-BANK': memoryBank,
  'RULES-FILE-INTEGRITY': rulesFileIntegrity,
  SECRETS: secrets,
  'SECURITY-GUARDRAILS': securityGuardrails,
  'SECURITY-RULES': securityRules,
  'SUPPLY-CHAIN': supplyChain,
  WORKFLOW: workflow,
};

export const standardPath = (name: string): string => `${STANDARDS_FOLDER}/${name}.md`;

export const STANDARDS: Setup = {
  parts: Object.entries(PAGES).map(([name, text]) => ({ kind: 'file', path: standardPath(name), text })),
};
