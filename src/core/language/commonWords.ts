// What tells the seven languages that we have a vocabulary for from all others.

/** Frequent words, in lower case. The English ones are those that `KNOWN_SPELLING` misses. */
export const KNOWN_WORDS = {
  en: `as at be by in is to via and are but for from has have if into its it not now of on one or our out some two up us use was we were will you your
    any can could does done each more most much must new next no old once only over own per same since such under until
    about above add after again also app auto back bad base basic before begin big bug build cache call case change check class
    clean client close code command common config context core create current custom data date debug default delete
    design draft entry error event export feature file find first fix focus folder form front full gate get give goal good
    guard handle help hold home hook image import input install issue item job keep key language large last late layer layout
    level line link list live local log logic login long look main make map message mode model module move name need note
    number open order output package page part pass path pattern plan point problem product progress project put queue
    recent record release remove report request response result return review route rule run save schema scope script see send
    server service set setup simple single size source stack start state status step stop store structure style support
    system table take task tech test text time tool type unit update user value version view web work write wrong
    architecture active brief backend frontend database interface performance purpose storage template`,
  pt: `de do da um ou à não uma com dos das em que para por ao aos os são foi ser está estão como mais pelo pela cada sem quando também já
    arquivo arquivos pasta dados projeto usa usado fica tem deve pode todos todas entre sobre novo nova após isso este esta
    contexto atual arquitetura estrutura sistema testes erro erros`,
  es: `la en un se su es el los las una con del que para por son fue está están como más cada sin cuando también ya pero hay muy
    archivo archivos carpeta datos proyecto usa tiene debe puede todos todas entre sobre nuevo nueva este esta antes estaba
    contexto actual arquitectura estructura sistema pruebas errores`,
  fr: `ne le les une avec pour et est du dans sur sont été être pas par qui que aux au ce cette ces sans chaque plus nous
    fichier fichiers dossier données projet utilise doit peut tous toutes entre nouveau nouvelle après avant mais où
    contexte actuel erreur erreurs`,
  ru: `и в с к не на для что как это при из по или от все уже нет файл код проект стек через после если его так`,
};

/** Spellings that are frequent in one of the seven and rare in other languages. */
export const KNOWN_SPELLING = new RegExp(
  [
    'th|wh|ght|ea|oa|[^aeiou]ow(?:s|n|$)|[^aeiou]y$|ck[^aeiou]?$|tch|ous$|ss$|ful$|(?:ing|[^aeiou]ed|tion|sion|ment|ure|ble|[ae]nce|ize|ive)s?$',
    '[bcdgklmnprtw]s$|[^aeiou]ies$|(?:[cgsxz]|[aiou][dklmnprtv])es$',
    'ção$|ções$|ão$|ões$|(?:agem|dades?|ável|ível|[ai]d[oa]s|mentos?)$|lh[aeo]',
    'ción$|ciones$|ñ|(?:idad|mientos?|ados?|idos?|ndo)$',
    '(?:é|ée|és|ées|eurs?|eaux?|aux|iques?|aires?|oire?|ez)$|œ|ê|û',
    '[^aeiou][ao]s$|(?:ada|ida|ncia|[^aeiou]ar)$',
    '[ыэё\\u3040-\\u9fff]|(?:ь|ся|и[еяийю]|ая|о[ейвм]|ого|ей|[аяи]ми|[ая]х|[еию]т|ка|ки|ура|ен[ао]?)$',
  ].join('|'),
);

/** A letter that none of the seven has, or a use of one that none of them makes. */
export const OTHER_SPELLING =
  /[^a-zàáâãçèéêëíîïñóôõùúûœºªµа-яё々\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f]|ъ[^еёюя]|(?:ането|ията|ння|zion[ei]|...ung|ungen|ació|itzar|[^aeiouljç]à)$/;

/** The frequent words of languages that share our alphabets, with their words for past, planned and open work. */
export const OTHER_WORDS = {
  de: `der und ist sind nicht noch wird werden wurde wurden mit von zum zur im auf aus bei nach ein eine einen einem einer
    dem wir sich auch oder aber nur mehr alle als durch gibt liegt liegen muss soll kann jetzt bisher vorher damals
    ehemals heute diese dieser datei dateien verlauf geschichte historie geplant geplante zukunft offen offene fehler erledigt aufgaben aktuell aktueller alte`,
  nl: `het een niet nog wordt worden werd zijn voor naar deze dit ook maar bij uit moet zal gaan wij geen stond staat
    vroeger eerder bestand bestanden gepland geschiedenis fouten`,
  it: `è di che della delle degli dello nel nella nei gli sono stato stata ancora questo questa anche dalla dal alla sulla
    essere viene tutti tutte ogni prima dopo aperti errori storia storico cronologia pianificato corso`,
  nordic: `och att inte ikke til ska skal fra det ett har hade blev fanns finns ligger tidigare tidligere filen historik planerat planlagt`,
  pl: `nie oraz dla czy jak przez tego jeszcze teraz plik pliku pliki dawniej zostanie`,
  cs: `jsou byl byla bylo bude nebo jako soubor souboru zatím není nelze sme`,
  balkan: `nije biti bila ili koji koja treba datoteka datoteke ranije`,
  ro: `pentru sunt fost acum sau trebuie din`,
  ca: `amb els és això aquest aquesta fitxer fitxers encara abans dels són seva tots sense quan fer ara`,
  tr: `ve bir bu ile olarak daha sonra eski eskiden dosya yeni yok`,
  fi: `ei oli ovat joka kun tai tiedosto aiemmin ennen`,
  hu: `egy nincs hogy vagy lesz`,
  id: `yang dan untuk dengan dari tidak akan itu ada pada sudah belum telah masih dulu sebelumnya berkas adalah riwayat rencana`,
  tl: `ang mga ay hindi dati`,
  sw: `kwa katika wa za hii bado sasa`,
  uk: `що це як або та вже був була буде`,
  bg: `е се са ще това като беше бяха със във който която които няма трябва преди още има`,
};
