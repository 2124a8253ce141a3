import { Lexicon } from '../../language/lexicon';

/**
 * Heading words by which a person would file sections together, though they share no word. The notation is that of
 * the cues. The rows are English, Japanese, Chinese, Russian, and Portuguese with Spanish and French.
 */
const SUBJECTS = {
  testing: [
    'test*, coverage, qa, quality, lint*, mock*, e2e',
    'テスト, 品質',
    '测试, 測試, 质量',
    'тест*, качеств*',
    'qualidade, prueba*, calidad, qualité',
  ],
  security: [
    'secur*, auth, authenticat*, authoriz*, permission*, privacy, secrets, compliance, access control',
    'セキュリティ, 認証, 認可',
    '安全, 认证, 認證, 权限, 權限',
    'безопасност*, аутентификац*, авторизац*',
    'segurança, autentica*, seguridad, sécurité, authentification',
  ],
  deployment: [
    'deploy*, ci, cd, release*, infrastructure, hosting, docker, kubernetes, distribution, packaging, devops',
    'デプロイ, リリース, インフラ',
    '部署, 发布, 發布',
    'развертыван*, развёртыван*, деплой, инфраструктур*',
    'implantação, infraestrutura, despliegue, infraestructura, déploiement',
  ],
  performance: [
    'performance, optimi*, cach*, scal*, benchmark*',
    'パフォーマンス, 性能, 最適化',
    '效能, 优化, 優化',
    'производительност*, оптимизац*, масштабир*',
    'desempenho, otimiz*, escalabilidad*, rendimiento',
  ],
  errors: [
    'error*, logging, monitoring, observability, debug*, troubleshoot*, resilience',
    'エラー, 監視, ロギング',
    '错误, 錯誤, 监控, 監控',
    'ошиб*, логирован*, мониторинг',
    'erro, erros, monitoramento, observabilidade, erreur*',
  ],
  issues: [
    'issues, bugs, limitations, debt, risks, blocker*, challenges',
    '課題, 既知, 負債, リスク',
    '已知, 风险, 風險',
    'проблемы, риски, долг',
    'problemas, riscos, riesgos, problèmes, risques',
  ],
  decisions: [
    'decision*, adr, adrs, rationale, trade-off*, considerations, learning*, lessons, insights',
    '決定, 判断, 学び, 考慮',
    '决策, 決策, 经验, 經驗',
    'решения, решений, выводы',
    'decis*, aprendizad*, lições, décision*',
  ],
  roadmap: [
    'roadmap, future, planned, backlog, left to, remaining, upcoming, milestones, timeline',
    'ロードマップ, 今後, 将来, 予定',
    '路线图, 未来, 未來, 计划, 計劃',
    'планы, будущ*, дорожная',
    'futur*, planejad*, pendentes',
  ],
  setup: [
    `setup, set up, install*, prerequisites, environment*, config*, getting started, workflow*, commands, scripts,
      tooling, tools, tool usage, build*`,
    'セットアップ, 環境, 設定, コマンド, ビルド',
    '安装, 安裝, 环境, 配置, 命令',
    'установк*, окружени*, настройк*, конфигурац*, команды',
    'instala*, ambiente*, comandos, ferramentas, entorno, environnement*, outils',
  ],
  stack: [
    'stack, technolog*, dependenc*, librar*, framework*, packages',
    'スタック, 使用技術, 依存, ライブラリ',
    '技术栈, 技術棧, 依赖, 依賴',
    'стек, технологи*, зависимост*',
    'tecnolog*, dependênc*, bibliotecas, dépendances',
  ],
  data: [
    'data, database*, schema*, storage, persistence, migrations, entities, models',
    'データ, スキーマ',
    '数据, 數據, 資料, 存储',
    'данны*, хранен*',
    'dados, datos, données',
  ],
  interface: [
    'ui, ux, user interface, user experience, frontend, styling, theme*, layout, accessibility, screens',
    '画面, ユーザー体験, フロントエンド',
    '界面, 用户体验, 前端',
    'интерфейс*, фронтенд',
    'experiência, acessibilidade, experiencia, expérience',
  ],
  integration: [
    'api, apis, endpoint*, integration*, external, protocol*',
    '連携, 外部',
    '接口, 集成',
    'интеграц*',
    'integraç*, integraci*, intégration*',
  ],
  structure: [
    'architect*, structure, organization, components, modules, layers, directory',
    'アーキテクチャ, 構成, 構造, コンポーネント',
    '架构, 架構, 结构, 結構, 组件',
    'архитектур*, структур*, компонент*',
    'arquitetura, estrutura, componentes, arquitectura, estructura, composants',
  ],
  audience: [
    'users, audience, persona*, stakeholder*, use cases, user stories, journey*, market*, competit*',
    'ユーザー, ターゲット, ユースケース',
    '用户, 用戶',
    'пользовател*, аудитори*',
    'usuários, público*, usuarios, utilisateurs',
  ],
  goals: [
    'goals, objectives, success, metrics, kpi*, scope, requirements, vision',
    '目標, 成功, 要件, スコープ',
    '目标, 需求, 范围',
    'цели, требовани*, метрики, успех*',
    'objetivos, sucesso, métricas, requisitos, escopo, objectifs',
  ],
};

const FAR_OFF = new Lexicon([
  {
    words: `future, optional, potential, possible, long-term, long term, longer-term, low priority, nice to have, someday,
      ideas, 将来, 長期, 低優先, 未来, 未來, 长期, 可选, будущ*, долгосрочн*, низкий приоритет, futur*, opcion*,
      longo prazo, baixa prioridade, largo plazo, long terme`,
  },
]);

/** The heading is over wishes for some day, not over the next steps. */
export const isFarOff = (heading: string): boolean => FAR_OFF.find('words', heading) !== undefined;

/** Words that any heading might have. Only English ones are cut, since they need no change to the words beside them. */
const PADDING =
  /^(?:(?:key|core|main|current|technical|project|system|overall|important) )+| (?:patterns?|considerations|overview|approach|details|used|strategy|analysis|summary|notes)$/gi;

/** A heading in fewer words, for a title that lists several. */
export const gistOf = (heading: string): string => heading.replace(/ (?:&|and) .*/i, '').replace(PADDING, '');

type Subject = keyof typeof SUBJECTS;

const NAMES = Object.keys(SUBJECTS) as Subject[];

const LEXICON = new Lexicon([
  Object.fromEntries(NAMES.map((name) => [name, SUBJECTS[name].join()])) as Record<Subject, string>,
]);

/** The narrower subjects come first, so "Test setup" is about testing. */
export const subjectOf = (heading: string): Subject | undefined =>
  NAMES.find((name) => LEXICON.find(name, heading));
