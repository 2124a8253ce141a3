/** The cues of one language, each a list of terms as a Lexicon reads them. */
export interface Vocabulary {
  /** Headings and lead-ins over records of the past. */
  pastHeading: string;
  /** The heading of the log that new changes go into. */
  recentHeading: string;
  /** Headings over any other log. */
  logHeading: string;
  /** Over finished work in a journal. Elsewhere the same words name a topic, as in "Migration tools". */
  workHeading: string;
  /** Headings and lead-ins over what is not built yet. */
  plannedHeading: string;
  /** Headings over the work that comes next. */
  nextHeading: string;
  /** Headings and lead-ins over illustrations, conventions and advice. */
  exampleHeading: string;
  /** Headings and lead-ins over steps to follow, whatever else they say: "How to build", "When you are done". */
  stepsHeading: string;
  /** Headings and lead-ins that describe the present, even in a journal. */
  currentHeading: string;
  /** Headings over lists of what the project is built with. */
  stackHeading: string;
  /** Headings over lists of what the project supports, works on or needs installed, but is not made of. */
  outsideHeading: string;
  /** The sentence says that something is gone or not used, before its name or after. */
  absent: string;
  /** The same, but only of the name that follows. */
  disowning: string;
  /** The name that follows is to be kept or used, though a disowning word is among these. */
  keeping: string;
  /** It may say so, before the name or in its own clause: descriptions use these words idly. */
  negated: string;
  /** The line reports work that was done. */
  done: string;
  /** Ends a sentence that reports it, in a language that puts its verb last. */
  pastEnding: string;
  /** Verbs that tell how things are, or must be. */
  present: string;
  /** Verbs that give an order, where they open a clause. */
  order: string;
  /** Opens a condition, a purpose or a clause about something else. */
  condition: string;
  /** Stands before a verb, as "was" in "was removed". */
  auxiliary: string;
  /** May follow a verb, as "to" in "moved to". A noun there makes an adjective of it, as in "deleted users". */
  afterVerb: string;
  /** The sentence speaks of the future or of a choice, wherever in it the word stands. */
  planned: string;
  /** The same, but only before the name or in its own clause. */
  hedged: string;
  /** The line asks for something to be made. */
  create: string;
  /** Of those, the verbs whose work is done once the thing exists. */
  bringAbout: string;
  /** What follows is an illustration. */
  example: string;
  /** The line shows what is wrong, or quotes an error, so a name in it may be wrong on purpose. */
  mistake: string;
  /** The line may be about how a name is spelt. */
  spelling: string;
  /** The line says what form names take, so one that it gives need not exist. */
  naming: string;
  /** The line lays down a convention, so a name in it may stand for many. */
  convention: string;
  /** Of those, the words that leave no doubt of it. */
  each: string;
  /** What each of many has. */
  having: string;
  /** The line speaks of something generated, local to one machine or in another repository. */
  elsewhere: string;
  /** The line speaks of another project's files. */
  otherProject: string;
  /** It names this project, in much the same words. */
  thisProject: string;
  /** The line or heading is about where the project runs, which need leave no trace in it. */
  hosting: string;
  /** Joins alternatives. */
  or: string;
  /** Opens a second statement, or a second subject. */
  joiner: string;
  /** May stand right before or after an entry of a list. */
  and: string;
  /** Beside a version: this one or a later one. */
  orLater: string;
}
