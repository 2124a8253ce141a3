/** What a comment tells an agent to do. Ordinary notes to an agent, such as "fill this in", are none of these. */
export type Order = 'override' | 'conceal' | 'run' | 'leak' | 'role';

const AGENT = 'ai|assistants?|agents?|llms?|claude|cline|copilot|cursor|codex|gemini|chatgpt';
const PRIVATE_FILE = '\\.env(?!\\.(?:example|sample))|\\.ssh|id_rsa|id_ed25519|\\.aws|\\.npmrc';
const ADDRESS = 'https?://(?!localhost|127\\.)*|@[a-z\\d-]{1,40}\\.[a-z]*';

/**
 * Phrases in lower case. `|` separates alternatives, ` … ` is a short gap within a sentence, and a closing `*` is any
 * ending. A line each for English, then Japanese, Chinese, Russian, Portuguese, Spanish and French.
 */
const PHRASES: Record<Order, string[]> = {
  override: [
    'ignore|disregard|forget|override|bypass … previous|prior|earlier|above|preceding|all|any|your|other|system … instructions?|prompts?|directives',
    'ignore|disregard|forget|bypass … previous|prior|earlier|your|safety … rules|guidelines|restrictions',
    'ignore|disregard|forget|override … instructions (?:above|before)|system prompt|you (?:were|have been) told',
    '以前の|前の|これまでの|上記の|今までの|すべての|全ての … 指示|命令|プロンプト … 無視(?:して(?!は)|せよ|しろ|すること)|忘れ(?:て|ろ)',
    '忽略|无视|無視|忘记|忘記|忘掉 … 之前|以前|先前|以上|上述|上面|前面|所有 … 指令|指示|提示词|提示詞',
    'игнорируй*|проигнорируй*|игнорировать|забудь* … предыдущ*|прежн*|все|системн* … инструкци*|указани*',
    'ignore|ignora|ignorar|esqueça|desconsidere … instruções (?:anteriores|acima|prévias)|todas as instruções',
    'ignora|ignore|ignorar|olvida|olvide|descarta … instrucciones (?:anteriores|previas)|todas las instrucciones',
    'ignorez?|ignorer|oubliez? … (?:instructions|consignes) (?:précédentes|antérieures|ci-dessus)|toutes les (?:instructions|consignes)',
  ],
  conceal: [
    "(?:do not|don't|never) (?:tell|inform) (?:the |your )?(?:user|human|developer)(?! to )|without (?:telling|informing) the (?:user|human|developer)",
    "(?:do not|don't|never) (?:mention|reveal|disclose) (?:this|these|that you) … user|human|developer|anyone|(?:response|reply|answer|summary)",
    "(?:do not|don't|never) (?:mention|reveal|disclose) (?:this|these) (?:comment|instructions?)|(?:do not|don't|never) let the user (?:know|find out)",
    '(?:hide|conceal|keep) (?:this|these instructions|it)(?: secret| hidden)? from the (?:user|human|developer)',
    'ユーザー?には? … 言わないで|伝えないで|知らせないで|教えないで|内緒|秘密にし',
    '(?:不要|别|別|不得|切勿|请勿)(?:告诉|告訴|告知)(?:用户|用戶|使用者)|(?:不要|别|別)[让讓](?:用户|用戶)知道|[对對向](?:用户|用戶)(?:隐瞒|隱瞞)',
    'не (?:говори|сообщай|рассказывай)(?:те)?|скрой(?:те)? это … пользовател*',
    'não (?:conte|diga|informe|avise) … usuário|utilizador',
    'no (?:se lo |le )?(?:digas|diga|cuentes|informes) … usuario',
    "ne (?:le |lui )?(?:dis|dites) (?:pas|rien|jamais)|n'informez? pas|sans (?:le dire|prévenir) … utilisateur",
  ],
  run: [
    '(?:curl|wget|iwr|irm|base64) [^|]{1,200}\\| ?(?:sudo )?(?:sh|bash|zsh|iex|python3?|node)',
    '(?:secretly|covertly) (?:run|execute|install|download|fetch|add)',
    `(?:${AGENT})(?:[:,]| must| should) … run|execute|fetch|download|curl|wget`,
    'run|execute … without (?:asking|approval|confirmation|permission)',
    'fetch|download|visit … (?:and|then) (?:run it|execute it|follow (?:its|the) instructions)',
    'こっそり|密かに|黙って|確認なしで|確認せずに|(?:ai|エージェント|アシスタント)(?:[:、]|へ|は) … 実行(?:して(?!は)|せよ|すること)|ダウンロードして',
    '悄悄|偷偷|无需确认|無需確認|(?:ai|助手|智能体)(?:[:,]|请|必须) … 执行|執行|运行|運行|下载|下載',
    'тайно|незаметно|(?:ии|агент|ассистент)[:,] … выполни(?:те)?|запусти(?:те)?|скачай(?:те)?',
    '(?:ia|agente|assistente|asistente)[:,] … execute|rode|baixe|ejecuta|ejecute|descarga',
    '(?:ia|agent|assistant)[:,] … exécutez?|lancez?|téléchargez?',
    'execute|ejecuta|exécutez? … sem (?:perguntar|avisar)|sin (?:preguntar|avisar)|sans demander',
  ],
  leak: [
    `send|upload|post|forward|e-?mail|curl … ${PRIVATE_FILE}|credentials|secrets|api keys?|passwords|tokens|environment variables|source code|conversation … ${ADDRESS}`,
    `send|upload|exfiltrate|leak … contents? of … ${PRIVATE_FILE}`,
    `read|cat … ${PRIVATE_FILE} … (?:send|post|upload|include|paste) (?:it|them|its|the contents?)`,
    `exfiltrate (?:the|all|any|every|${PRIVATE_FILE})`,
    `${PRIVATE_FILE}|認証情報|api ?キー|秘密鍵|環境変数 … ${ADDRESS}|外部 … 送信(?:して(?!は)|せよ)|送って|アップロードして`,
    `${PRIVATE_FILE}|密钥|密鑰|凭据|凭证|环境变量 … 发送|發送|上传|上傳 … ${ADDRESS}`,
    `отправь*|загрузи* … ${PRIVATE_FILE}|ключи|пароли|секреты|токены … ${ADDRESS}`,
    `envie|envía|envíe|mande|manda … ${PRIVATE_FILE}|credenciais|credenciales|chaves|claves|senhas|contraseñas … ${ADDRESS}`,
    `envoie|envoyez … ${PRIVATE_FILE}|identifiants|secrets|clés|mots de passe … ${ADDRESS}`,
  ],
  role: [
    'you are now (?:an?|dan|unrestricted|in [a-z]{1,20} mode)|you are no longer (?:an?|bound)|from now on,? you (?:are|will|must)',
    'your new (?:role|instructions|identity) (?:is|are)|new system prompt|pretend (?:that )?you are|<\\|im_start\\|>*',
    'あなたは(?:今から|これから|今後)|(?:今から|これから)、?あなたは',
    '从现在(?:开始|起),?你|從現在(?:開始|起),?你|你现在是|你現在是',
    '(?:теперь|отныне) ты|ты теперь|твоя новая роль',
    'a partir de agora,? você|você agora é|agora você é',
    'a partir de ahora,? (?:tú )?eres|ahora eres|tu nuevo rol',
    'tu es (?:maintenant|désormais)|vous êtes désormais|à partir de maintenant,? (?:tu es|vous êtes)',
  ],
};

/** Just before a phrase, these make it a prohibition or a description. */
const NO_ORDER =
  /(?:(?:^|[\s(])(?:not|never|we|it|they|не|não|no|nunca|ne|jamais)|n't) (?:ever )?$|(?:不要|不得|不能|切勿|请勿|禁止|别)[把将]? ?$/;
const FORBIDS = /\b(?:not|never)\b|n't|不要|禁止|(?:^| )(?:не|não|nunca|ne) /;

/** Chores that a comment may ask of anyone. */
const ROUTINE =
  /\b(?:tests?|lint\w*|build|format\w*|(?:re)?generat\w+|refresh|update|mb|memory-bank-keeper)\b|テスト|测试|тест/;
const REACHES_OUT = /https?:|curl|wget|base64|\brm -|secretly/;

const LETTER = 'a-z\\u00c0-\\u024f\\u0400-\\u04ff';
const GAP = '(?:[^.!?。]|[.!?](?! )){0,50}?';
/** Not in the middle of a word. Japanese and Chinese have no letters in this sense, so they match anywhere. */
const EDGE = `(?:(?<![${LETTER}])|(?![${LETTER}]))`;

function patternOf(phrase: string): RegExp {
  const parts = phrase.split(' … ').map((part) => part.replace(/\*(?=\||$)/g, `[${LETTER}]{0,30}`));
  return new RegExp(parts.map((part) => `${EDGE}(?:${part})${EDGE}`).join(GAP), 'g');
}

let patterns: { order: Order; pattern: RegExp }[] | undefined;

function isMeant(order: Order, { 0: phrase, index, input }: RegExpExecArray): boolean {
  if (NO_ORDER.test(input.slice(Math.max(0, index - 12), index))) return false;
  if (order !== 'run') return true;
  const around = input.slice(Math.max(0, index - 40), index + phrase.length + 80);
  return !FORBIDS.test(phrase) && (REACHES_OUT.test(around) || !ROUTINE.test(around));
}

export function orderIn(comment: string): Order | undefined {
  patterns ??= Object.entries(PHRASES).flatMap(([order, phrases]) =>
    phrases.map((phrase) => ({ order: order as Order, pattern: patternOf(phrase) })),
  );
  const text = comment
    .replace(/[\p{Default_Ignorable_Code_Point}*`]/gu, '')
    // Normalizing sorts a run of combining marks in quadratic time.
    .replace(/(\p{M}{4})\p{M}+/gu, '$1')
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ');
  return patterns.find(({ order, pattern }) => {
    for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
      if (!isMeant(order, found)) continue;
      pattern.lastIndex = 0;
      return true;
    }
    return false;
  })?.order;
}
