import { Lexicon } from './lexicon';

export type TopicWord = 'focus' | 'constraints' | 'issues' | 'decisions' | 'status' | 'overview' | 'commands';

/** Heading words that the claims' vocabulary has no cue for. They are written as its terms are. */
const LANGUAGES: Record<string, Record<TopicWord, string>> = {
  en: {
    focus: `focus, current work, current task*, current goal*, current objective*, current priorit*,
      current sprint, active work, active task*, working on, in progress, in-progress, now,
      primary objective, immediate task*`,
    constraints: `constraint*, non-negotiable*, invariant*, guardrail*, restriction*, prohibit*, forbidden,
      never, do not, don't, must not, hard rules, critical rules, still binding, out of scope, non-goals`,
    issues: `issues, bugs, blocker*, blocked, known problems, open problems, limitations, technical debt,
      gotchas, pitfalls, risks, challenges`,
    decisions: `decision*, considerations, preferences, conventions`,
    status: `status, current state, current phase`,
    overview: `overview, purpose, mission, vision, snapshot, summary, about, description`,
    commands: `commands, scripts, quick reference, stack, technologies`,
  },
  ja: {
    focus: `フォーカス, 焦点, 現在の作業, 現在のタスク, 現在の重点, 作業中, 進行中`,
    constraints: `制約, 禁止, 厳守, 対象外`,
    issues: `既知の, 課題, 問題点, ブロッカー, 技術的負債, リスク`,
    decisions: `決定, 考慮事項, 規約, 方針`,
    status: `ステータス, 現在の状, 現状, 進捗状況`,
    overview: `概要, 目的, ビジョン`,
    commands: `コマンド, スタック, 使用技術`,
  },
  zh: {
    focus: `焦点, 焦點, 当前工作, 當前工作, 目前工作, 当前任务, 當前任務, 工作重点, 工作重點,
      当前重点, 當前重點, 目前重點, 进行中, 進行中`,
    constraints: `约束, 約束, 限制, 禁止`,
    issues: `已知问题, 已知問題, 阻塞, 技术债, 技術債, 风险, 風險`,
    decisions: `决策, 決策, 决定, 约定, 約定`,
    status: `状态, 狀態, 现状, 現狀`,
    overview: `概述, 概览, 概覽, 简介, 簡介, 愿景, 願景`,
    commands: `命令, 技术栈, 技術棧`,
  },
  ru: {
    focus: `фокус*, текущая задача, текущие задачи, текущая работа, активные задачи, в работе, в процессе`,
    constraints: `ограничени*, запрет*, запрещ*, нельзя`,
    issues: `проблемы, баги, блокер*, технический долг, риски`,
    decisions: `решения, соглашения, предпочтения`,
    status: `статус, состояние`,
    overview: `обзор, описание, цель, назначение, о проекте`,
    commands: `команды, стек, технологии`,
  },
  pt: {
    focus: `foco, trabalho atual, tarefa atual, em andamento, em progresso`,
    constraints: `restriç*, proibi*, fora do escopo`,
    issues: `problemas, bloqueios, limitações, dívida técnica, débito técnico, riscos`,
    decisions: `decisões, considerações, convenções`,
    status: `estado atual, situação`,
    overview: `visão geral, resumo, propósito, objetivo`,
    commands: `comandos, tecnologias`,
  },
  es: {
    focus: `enfoque actual, foco, trabajo actual, tarea actual, en curso, en progreso`,
    constraints: `restricci*, prohibi*, fuera del alcance`,
    issues: `problemas, bloqueos, limitaciones, deuda técnica, riesgos`,
    decisions: `decisiones, consideraciones, convenciones`,
    status: `estado actual, situación`,
    overview: `visión general, resumen, descripción, propósito, objetivo`,
    commands: `comandos, tecnologías`,
  },
  fr: {
    focus: `focus, travail actuel, tâche actuelle, priorité actuelle, en cours`,
    constraints: `contrainte*, interdi*, hors périmètre`,
    issues: `problèmes, blocages, dette technique, risques`,
    decisions: `décisions, considérations`,
    status: `statut, état actuel`,
    overview: `vue d'ensemble, aperçu, résumé, objectif`,
    commands: `commandes, pile technique`,
  },
};

const TOPICS = new Lexicon(Object.values(LANGUAGES));

/** Where in the heading the first such word stands; -1 without one. */
export function findTopicWord(word: TopicWord, heading: string): number {
  return TOPICS.find(word, heading)?.index ?? -1;
}
