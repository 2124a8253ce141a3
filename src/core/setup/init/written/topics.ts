import type { CoreRole } from '../../../bank/bank';
import { baseName, withoutExtension } from '../../../base/paths';
import { lettersOf } from '../../../markdown/links';

export interface Topic {
  /** Of the templates. */
  slot: string;
  role: CoreRole;
  /** Tested against a heading without its emoji and numbering, or against a file's name. */
  heading: RegExp;
}

const topic = (slot: string, role: CoreRole, ...words: string[]): Topic => ({
  slot,
  role,
  heading: new RegExp(words.join('|'), 'iu'),
});

/** The first that fits a heading counts. */
export const TOPICS: Topic[] = [
  topic('issues', 'progress', String.raw`^known (?:issues|problems|bugs|limitations)\b`, '既知の|已知问题'),
  topic(
    'roadmap',
    'progress',
    '^(?:project |development )?roadmap$|^(?:future|planned) (?:plans|work|features)$',
    'ロードマップ|路线图',
  ),
  topic(
    'decisions',
    'patterns',
    String.raw`\b(?:design|architectur\w+|technical|key) (?:decisions|principles)\b`,
    '設計(?:判断|方針)|设计(?:决策|原则)',
  ),
  topic(
    'architecture',
    'patterns',
    String.raw`\b(?:architecture|arquitec?tura)\b|^(?:system )?design$|^how it works$`,
    'アーキテクチャ|架构|архитектур',
  ),
  topic(
    'layout',
    'patterns',
    String.raw`^(?:(?:project|repo\w*|directory|folder|file|code\w*|module) )(?:structure|layout|organi[sz]ation|map)\b|^(?:structure|layout)$`,
    '(?:プロジェクト|ディレクトリ|ファイル|フォルダ)構[成造]|(?:项目|目录)结构|^структура|^estrutura',
  ),
  topic('entries', 'patterns', String.raw`\bentry ?points\b`),
  topic(
    'conventions',
    'patterns',
    String.raw`\bconventions\b|^(?:code|coding) (?:style|standards|guidelines)\b|^style guide`,
    '規約|(?:代码|编码|开发)规范',
  ),
  topic(
    'stack',
    'tech',
    String.raw`\btech(?:nology|nical)? stack\b|^(?:stack|technologies(?: used)?|built with)$`,
    '技術スタック|使用技術|技术栈',
  ),
  topic(
    'constraints',
    'tech',
    String.raw`\b(?:constraints|limitations|gotchas|pitfalls)\b|^(?:platform support|supported platforms)$`,
    '制約|制限事項|限制',
  ),
  topic(
    'commands',
    'tech',
    String.raw`^(?:(?:common|essential|useful|key|dev\w*|build\b.*|available) )?(?:commands|scripts)$|^build(?:ing)?(?:(?:,|,? and| &) \w+)*$|^(?:running (?:the )?)?test(?:s|ing)$|^how to (?:build|run|test)\b`,
    '^(?:開発)?コマンド$|^(?:ビルド|テスト)$|^(?:常用|开发)命令$|^(?:构建|测试)$',
  ),
  topic(
    'setup',
    'tech',
    String.raw`^(?:(?:dev\w*|local|project|environment) )*set-?up$|^(?:installation|install|getting started|quick ?start)\b|^(?:local )?development(?: environment)?$`,
    'セットアップ|インストール|クイックスタート|環境構築|^安装|快速开始|^установка|^instala[cç]',
  ),
  topic('goals', 'brief', '^(?:project )?(?:goals|non-goals|objectives|scope)$', '^目標$|^目标$'),
  topic(
    'users',
    'product',
    String.raw`^why(?: (?:use )?\S+)?$|^(?:motivation|background|(?:the )?problem(?: statement)?|use cases|target (?:users|audience))$|^who is (?:it|this) for`,
    '^背景$|^为什么',
  ),
  topic(
    'features',
    'product',
    '^(?:(?:key|main|core|current) )?(?:features|highlights)$',
    '機能(?:一覧)?$|特[徴長]$|功能$|特[性点]$|亮点$|возможности$|^funcionalidades',
  ),
  topic(
    'purpose',
    'brief',
    String.raw`^(?:about|what is|what it does|what this is)\b|^(?:(?:project|repo\w*) )?(?:overview|description|introduction|purpose|summary)$|^project context$`,
    '概要|はじめに|とは$|[简簡]介|介[绍紹]|概述|^описание$|^sobre\\b',
  ),
];

export const bareHeading = (heading: string): string => heading.replace(/^\P{L}+|\P{L}+$/gu, '');

/** `title` is that of the document. "Why Parcel" is about the project, and "Why uv" is not. */
export function topicOf(heading: string, title = ''): Topic | undefined {
  const bare = bareHeading(heading);
  const subject = /^why (?:use )?(\S+)$/i.exec(bare)?.[1];
  if (subject && !lettersOf(title).includes(lettersOf(subject))) return undefined;
  return TOPICS.find((each) => each.heading.test(bare));
}

/** `api-overview.md` is no overview of the project, but `api-conventions.md` holds some of its conventions. */
export function topicOfFile(path: string): Topic | undefined {
  const name = bareHeading(withoutExtension(baseName(path)).replace(/[_\s-]+/g, ' '));
  const found = topicOf(name);
  return found?.role === 'patterns' || found?.heading.exec(name)?.[0] === name ? found : undefined;
}
