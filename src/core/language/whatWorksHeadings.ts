/** Whole headings, the best first: a word such as "working" also heads "Working on" and "Not working". */
export const WHAT_WORKS_HEADINGS =
  `What Works, What's Working, What Is Working, What Works Now, What Works Today, Working Features,
  動作している機能, 動作するもの, 已完成的功能, Что работает, O que funciona, Qué funciona, Lo que funciona, Ce qui fonctionne,
  Completed Features, Implemented Features, Completed, Completed Work, Completed Tasks, Implemented, Done,
  完了した機能, 実装済み機能, 実装済み, 完了, 已完成功能, 已实现功能, 已完成, Реализовано, Выполнено, Сделано,
  Concluído, Implementado, Completado, Terminé`.split(/,\s+/);
