import { Lexicon } from '../../language/lexicon';

/**
 * What archiving needs beyond the cues of `claims/`, in their notation: lower-case terms, split by commas, and `*` for
 * any ending. A row each for English, Japanese, Chinese, Russian, Portuguese, Spanish and French.
 */
const WORDS = {
  /** A heading that names the page, and so says nothing of what is under it. */
  pageName: [
    'active context, activecontext, active-context, active_context, current context',
    'アクティブコンテキスト, アクティブ・コンテキスト, 現在のコンテキスト',
    '当前上下文, 當前上下文, 活动上下文, 活動上下文, 活跃上下文',
    'активный контекст, текущий контекст',
    'contexto ativo, contexto atual',
    'contexto activo, contexto actual',
    'contexte actif, contexte actuel',
  ],
  /** Headings over the work in hand. */
  focus: [
    'this session, this week, current*, focus, active, now, ongoing, in progress, in-progress, doing, working on, priorit*, goals, open',
    '現在, 現状, フォーカス, 焦点, 進行中, 作業中, 対応中, 優先',
    '当前, 當前, 目前, 焦點, 重点, 重點, 进行中, 進行中, 正在',
    'текущ*, фокус, активн*, в работе, в процессе, приоритет*, открыт*',
    'atual, atuais, foco, ativo, ativa, ativos, ativas, em andamento, em progresso, prioridade*, em aberto',
    'actual, actuales, enfoque, activo, activa, activos, activas, en curso, en progreso, prioridad*, abiert*',
    'actuel*, en cours, actif*, actives, priorité*, ouvert*',
  ],
  /** Headings over what holds until somebody revokes it. */
  standing: [
    `decision*, rationale, adr, adrs, known, blocked, limitation*, constraint*, risks, caveat*, gotcha*,
      pitfall*, workaround*, warning*, important, rules, convention*, preference*, principle*, policy, patterns,
      learning*, learned, lesson*, insight*, consideration*, question*, user notes, unresolved, outstanding,
      incomplete, mostly complete*, partially, almost, nearly, unfinished, follow-up*, deferred, postponed, on hold, not done, not completed, not fixed`,
    '決定, 判断, 方針, 既知, 制約, 制限, 注意, 重要, 負債, リスク, 学び, 知見, 教訓, ルール, 未解決, 未完了, 未対応, 保留',
    '决策, 決策, 决定, 已知, 限制, 约束, 約束, 风险, 風險, 债, 債, 经验, 經驗, 规则, 規則, 阻塞, 未解决, 未完成, 用户笔记',
    'решения, решений, известн*, ограничени*, риск*, долг, важн*, правил*, уроки, выводы, вопрос*, блокер*, незаверш*',
    'decis*, conhecid*, limitaç*, restriç*, risco*, importante*, regras, aprendizad*, lições, bloqueio*',
    'conocid*, limitaci*, restricci*, riesgo*, deuda, reglas, aprendizaje*, lecciones, bloqueo*, preguntas',
    'décision*, connu*, contrainte*, risque*, dette, règles, leçons, apprentissage*, blocage*',
  ],
  /** The standing and trouble words that a report of finished work also uses for what it built. */
  idle: [
    'important, rules, principle*, patterns, errors, failures',
    '重要, ルール',
    '规则, 規則',
    'важн*, правил*, ошибки',
    'importante*, regras, erros',
    'reglas, errores',
    'règles, erreurs',
  ],
  /** Headings over what is wrong, unless they also say that it is over. */
  trouble: [
    'debt, blocker*, issues, bugs, problems, challenges, gaps, concerns, errors, failures, failing, broken',
    '課題, 問題点, 不具合, バグ',
    '问题, 問題, 缺陷, 挑战, 挑戰',
    'проблемы, ошибки, баги',
    'problemas, erros, desafios, dívida, débito',
    'errores, desafíos',
    'problèmes, erreurs, bogues',
  ],
  /** Anywhere in an entry: some of it is still open, or still binds. */
  unsettled: [
    `to-do, fixme, tbd, wip, in progress, pending, not yet, blocked, still need*, still fail*,
      still broken, still open, still missing, unresolved, known issue*, known bug*, known limitation*, next step*,
      follow-up, needs to be, remains to, yet to, deferred, postponed, decided, decision*, we chose, agreed,
      from now on, going forward, must never, must always, must not, never use, always use, do not use`,
    '未完了, 未解決, 未対応, 未実装, 未着手, 進行中, 作業中, 対応中, 保留, 要対応, 要確認, 既知の, 決定, 方針, 今後',
    '未完成, 未解决, 进行中, 進行中, 待办, 待辦, 待处理, 待處理, 尚未, 已知问题, 已知問題, 决定, 决策, 決策, 下一步',
    'в работе, в процессе, не заверш*, пока не, ещё не, еще не, осталось, решили, принято решение, известная проблема',
    'pendente*, em andamento, ainda não, falta, decidid*, decidimos, decisão, próximo passo, próximos passos',
    'pendiente*, en curso, en progreso, todavía no, aún no, decisión, próximos pasos',
    'en cours, en attente, pas encore, à faire, reste à, décidé*, décision*, prochaine étape',
  ],
  /** A heading or a cell that says that its work is over. */
  finished: [
    'complete, completed, done, finished, resolved, fixed, fixes, solved, shipped, delivered, released, merged, closed',
    '完了, 解決済, 修正済, 対応済, 実装済',
    '已完成, 已解决, 已解決, 已修复, 已修復, 已处理, 已處理',
    'заверш*, выполнен*, сделано, готово, исправлен*, решён*, решенн*',
    'concluíd*, completo, completa, completad*, finalizad*, resolvid*, resolução, corrigid*, entregue*',
    'terminad*, resuelt*, corregid*, hecho',
    'terminé*, résolu*, corrigé*, réalisé*, livré*',
  ],
  /** The whole name of a log. "Code changes" and "Audit log" are topics. */
  log: [
    `history, log, journal, sessions, updates, changes, achievements, accomplishments, releases, release notes,
      session log, session history, session notes, progress log, progress history, development log, dev log,
      development history, project history, change history, update history, update log, version history,
      release history, work history, activity log, implementation history, previous work, previous changes,
      previous development, previous sessions, previous resolutions, earlier work, earlier changes, past work`,
    '履歴, 作業履歴, 開発履歴, 作業ログ, 作業記録, 進捗ログ, 過去の変更, 過去の作業',
    '历史, 歷史, 历史记录, 歷史記錄, 变更记录, 變更記錄, 更新记录, 更新記錄, 开发日志, 開發日誌, 工作日志, 版本历史',
    'история, журнал, изменения, достижения, история изменений, история версий, журнал работ',
    'histórico, mudanças, alterações, conquistas, histórico de mudanças, histórico de alterações, histórico de versões',
    'historial, cambios, logros, historial de cambios, historial de versiones, registro de cambios',
    'historique, changements, historique des changements, historique des versions, journal des modifications',
  ],
  /** Makes a short heading the name of a log. */
  lately: [
    'recent, recently, previously',
    '最近, 直近',
    '近期',
    'недавн*',
    'recente*',
    'reciente*',
    'récent*, récemment',
  ],
  /** A piece of work, which is history once it is finished. */
  work: [
    'phase, milestone, sprint, task, step, stage, session, iteration, release, week, day, fix',
    'フェーズ, マイルストーン, スプリント, タスク, ステップ, セッション',
    '阶段, 階段, 里程碑, 任务, 任務, 迭代, 会话',
    'фаза, этап, спринт, задача, шаг, сессия, итерация',
    'fase, marco, tarefa, etapa, sessão',
    'hito, tarea, sesión',
    'jalon, tâche, étape, séance',
  ],
  /** Headings over what the project can do today. Such a list is no log, however finished its items are. */
  inventory: [
    'what works, works, working, features, functionality, capabilities, systems, components, status',
    '動作, 機能, ステータス',
    '功能, 状态, 狀態',
    'работает, функци*, возможности, статус',
    'funciona, funcionalidades',
    'estado, características',
    'fonctionne, fonctionnalités, statut',
  ],
  /** Opens a line that dates the page or its section. */
  stamp: [
    'last updated, last update, last reviewed, last modified, updated, date, as of, started, completed',
    '最終更新, 更新日, 日付',
    '最后更新, 最後更新, 更新时间, 日期',
    'обновлено, последнее обновление, дата',
    'última atualização, atualizado em, data',
    'última actualización, fecha',
    'dernière mise à jour',
  ],
};

type Topic = keyof typeof WORDS;

const LEXICON = new Lexicon([
  Object.fromEntries(Object.entries(WORDS).map(([topic, rows]) => [topic, rows.join()])) as Record<
    Topic,
    string
  >,
]);

export const says = (topic: Topic, text: string): boolean => LEXICON.find(topic, text) !== undefined;

/** The text without the first of the terms in it, in lower case. */
export function without(topic: Topic, text: string): string {
  return text
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(LEXICON.find(topic, text)?.[0] ?? '', '');
}

/** The text is one of the terms and no more. */
export const isExactly = (topic: Topic, text: string): boolean =>
  says(topic, text) && !/\p{L}{2}/u.test(without(topic, text));

const STAMP_LENGTH = 80;

/** "Last updated: 2025-03-04", but not "Updated the parser on 2025-03-04". */
export function isStamp(text: string): boolean {
  const [line = ''] = text.split(/[\r\n]/, 1);
  const [label = ''] = line.split(/[:：\d]/, 1);
  return /\d/.test(line) && line.length <= STAMP_LENGTH && isExactly('stamp', label);
}
