/** Tokens that their issuer marks, by issuer. Lengths are bounded, so that a search takes linear time. */
export const TOKEN_SHAPES: Record<string, RegExp> = {
  '1Password': /ops_eyJ[\w+/=-]{200,2000}/,
  age: /AGE-SECRET-KEY-1[A-Z\d]{58}/,
  Anthropic: /sk-ant-[a-z]{3,5}\d\d-[\w-]{80,200}/,
  Atlassian: /ATATT3[\w=-]{100,300}/,
  AWS: /(?:AKIA|ASIA)[A-Z2-7]{16}/,
  Databricks: /dapi[a-f\d]{32}/,
  DigitalOcean: /do[opr]_v1_[a-f\d]{64}/,
  Discord: /discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/(?<value>[\w-]{60,80})/,
  Docker: /dckr_[po]at_[\w-]{27,40}/,
  Doppler: /dp\.(?:pt|st|sa|ct)\.[\w.-]{40,80}/,
  GitHub: /gh[pousr]_[A-Za-z\d]{36,251}|github_pat_\w{70,100}/,
  GitLab: /gl(?:pat|dt|rt|ptt)-[\w-]{20,100}/,
  Google: /AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{60,2000}/,
  Groq: /gsk_[A-Za-z\d]{48,60}/,
  'HashiCorp Vault': /hv[sb]\.[\w-]{24,300}/,
  'Hugging Face': /hf_[A-Za-z]{34}/,
  Linear: /lin_api_[A-Za-z\d]{40}/,
  Notion: /ntn_[A-Za-z\d]{40,50}/,
  npm: /npm_[A-Za-z\d]{36}/,
  OpenAI: /sk-(?:proj|svcacct|admin)-[\w-]{40,250}|sk-[A-Za-z\d]{48}/,
  OpenRouter: /sk-or-v1-[a-f\d]{64}/,
  Perplexity: /pplx-[A-Za-z\d]{48}/,
  PyPI: /pypi-AgE[\w-]{50,1000}/,
  Replicate: /r8_[A-Za-z\d]{37}/,
  SendGrid: /SG\.[\w-]{22}\.[\w-]{43}/,
  Shopify: /shp(?:at|ca|pa|ss)_[a-fA-F\d]{32}/,
  Slack:
    /xox[abeprs]-\d[A-Za-z\d-]{20,200}|xapp-\d-[A-Za-z\d-]{30,200}|hooks\.slack\.com\/services\/T\w{8,12}\/B\w{8,12}\/(?<value>\w{24})/,
  Stripe: /[sr]k_(?:live|test)_[A-Za-z\d]{24,200}|whsec_[A-Za-z\d]{32,64}/,
  Supabase: /sbp_[a-f\d]{40}|sb_secret_[\w-]{30,60}/,
  Telegram: /(?:bot)?(?<value>\d{8,10}:AA[\w-]{33})/,
  xAI: /xai-[A-Za-z\d]{80}/,
};

/** The endings of names that hold a password. */
export const PASSWORD_NAMES = [
  'pass(?:word|wd|phrase)',
  '[_-]pass',
  'pwd',
  'パスワード',
  '密[码碼]',
  'пароль',
  'senha',
  'contraseña',
  'mot de passe',
];

/** The endings of names that hold a key. A bare "key" or "token" is as often a cache key or a coin. */
export const KEY_NAMES = [
  'secret',
  '(?:api|access|account|app|auth|encryption|master|private|secret|service|role|signing)[ _-]?key',
  'secret_key_base',
  '(?:api|access|auth|bearer|bot|refresh|secret)[ -]?token',
  '_token',
  '--token',
  'api ?キー',
  '密[钥鑰]',
  'api[ -]ключ',
];

/** What stands between a name and its value in a sentence. */
export const LINKING_WORDS = [
  '(?:is|was)(?: now| still)?',
  '(?:(?:is |was )?(?:set|reset|changed) )?to',
  'は',
  '[是为為]',
  'est?',
  'é',
];

/** Matches the user's name and the colon in `name:password`. */
const USER = `["']?[^\\s:"'\`]{0,100}:`;

/** Programs, and the option of theirs that a password follows. An option with a telling name needs no row. */
export const PASSWORD_OPTIONS: [programs: string, option: string][] = [
  ['mysql\\w{0,10}|mariadb[\\w-]{0,10}|7za?', '-p'],
  ['sshpass|mongo\\w{0,10}|cqlsh|cypher-shell', '-p[ =]?'],
  ['(?:docker|podman|buildah|skopeo|nerdctl|oras|registry|acr|az|oc|cf) login', '-p[ =]?'],
  ['sqlcmd|bcp|isql|mosquitto_[ps]ub|(?:un)?zip|ipmitool', '-P ?'],
  ['(?:redis|valkey)-cli', '(?:-a|AUTH|auth) '],
  ['ldap[a-z]{3,7}', '-w ?'],
  ['curl', `(?:-[a-zA-Z]{0,5}[uU] ?|--(?:proxy-)?user[ =])${USER}`],
  ['https?|xh', `(?:-a |--auth[ =])${USER}`],
  ['smbclient|rpcclient', `(?:-U ?|--user[ =])["']?[^\\s%]{1,100}%`],
  ['lftp', `-u ["']?[^\\s,]{1,100},`],
  ['sqlplus', '\\w{1,100}/'],
  ['htpasswd', '-[a-zA-Z]{0,4}b[a-zA-Z]{0,4} (?:\\S{1,200} ){1,2}?(?=[^\\s`]{8,200}(?:`|\\s?$))'],
  ['rabbitmqctl', '(?:add_user|change_password) \\S{1,100} '],
  ['openssl', '(?:-k |pass:)'],
  ['keytool|jarsigner', '-(?:src|dest)?(?:store|key)pass '],
];

/** What else a password follows, in any case of letters. */
export const PASSWORD_LEADS = [
  // A row or a bug is "identified by" something too.
  `(?:(?:create|alter) user|grant) [^;]{1,200}?identified (?:with \\w{1,40} )?by |identified (?:with \\w{1,40} )?by (?=')`,
  'ConvertTo-SecureString (?:-String )?',
  '\\b(?:requirepass|masterauth) ',
  `(?:credentials|creds|log-?in)\\**:\\** \`?[\\w.@+-]{1,100}\`?(?: / |:)`,
  `(?:echo|printf)(?: -n)? (?:["']?\\w{1,32}:)?(?=\\S{8,200} ?\\|[^\\n|]{0,200}(?:--password-stdin|sudo -S|chpasswd))`,
];

/** Words of a name whose value is meant to be seen. */
export const PUBLIC_NAMES =
  'public publishable anon site page next cursor csrf xsrf hash hashed verification';

/** Words that make a value an illustration, a default or the name of something else. */
export const STAND_IN_WORDS = `
  your my our the here example sample placeholder redacted removed hidden dummy fake mock todo tbd change changeme
  changeit changethis replace insert enter generate generated random some foo bar
  pass passwd password pwd secret token key apikey senha mypassword yourpassword mysecret mysecretpassword supersecret
  admin administrator root user guest default test testing demo dev development local localhost qwerty letmein
  postgres postgresql mysql mariadb mongo mongodb redis rabbitmq minio minioadmin elastic neo oracle
  string varchar char chars characters min max bit bits bytes required optional
  aes argon base bcrypt hmac jwt oauth pbkdf rsa scrypt sha`;

/** The starts of keys that vendors print in their manuals or build into their emulators. */
export const DOCUMENTED_KEYS = [
  'Eby8vdM02xNOcqFl',
  'C2y6yDjf5/R+ob0N',
  '4eC39HqLyjWDarjt',
  'BQokikJOvBiI2HlW',
];
