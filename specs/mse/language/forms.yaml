# The forms that a clause can have. A clause has a form when a pattern of `any` matches it and none of `unless` does.
#
#   VERB, please   a word of a class or group, or that very word      a|b   either      !a|b   any other word, or the end
#   _   any word       a?   perhaps one       a*   any number         ...   any words
#   <   the start, or behind fillers          ^   also behind softeners such as "please" and "we"
#   $   the end        :   the end, at a colon          QUERY   the end, at a question mark
#   ,   the end, and on at ^ of the sentence's next clause
#   en, zh, first   only in a clause in that language, or the first of its sentence         @name   another form
#
# The classes are those of markers.yaml and grammar.yaml. Any word but a Chinese or a closed one is also a NOUN, and has
# the class of its shape: LITERAL (quoted), NUMBER, PLURAL, GERUND, PARTICIPLE, ADVERB or STEM. UNLISTED is a STEM in no list.
version: 1
# A prompt of more bytes is a brief for one job, in which only future wording makes a rule. More words around a clause
# count as work.
remark: {bytes: 360, words_beside: 24}
# The classes of words that are never a NOUN, and have no class for their shape.
closed: [filler, soft, listener, group, speaker, intent, wish, bystander, pointer, anaphor, definite, indefinite, denial,
         condition, frame_open, preposition, copula, auxiliary, past, wh, speech, always, never, dont, must, should, future,
         next_time, dated, once, contrast, house]
groups:
  VERB: [ACTION, COMPOSE, QUOTING, MANNER, CONSULT]
  DURABLE: [FUTURE, AFTERWARDS, NEXT_TIME, LASTING]
  MODAL: [MUST, SHOULD]
  BAN: [FORBID, DONT, NEVER, STOP, NO_MORE]
  DUTY: [MODAL, BAN, ALWAYS, UNIFORM, ENSURE]
  MARKER: [DURABLE, DUTY, REMEMBER, NOTICE, RESTATE, WHENEVER]
  ORDER: [VERB, DUTY, DIRECTIVE, RESTATE, REQUEST, WISH, REMEMBER, NOTICE, SWITCH, DISPOSAL]
  IF: [CONDITION, WHENEVER, where]
  ONE: [DEFINITE, INDEFINITE, POINTER, ANAPHOR]
  SELF: [SPEAKER, INTENT]
  US: [SELF, GROUP, LISTENER, WISH, COMPLAINT, PREFERENCE]
  LINK: [FRAME_OPEN, PREPOSITION, unless]
  NEGATIVE: [BAN, DENIAL, CONTRAST, NEGATION]
  CUE: [MARKER, NEGATIVE, LIGHT, USE, AGAIN, SOFT, FILLER, SWITCH, HOUSE, PREFERENCE, RETRACTION, EARLIER, WITHDRAW, RELEASE,
        RELEASED, PERMIT, ANAPHOR]
  # Every pattern of `lasting` needs a word of the first group, and every one of `marked` a word of the second. A prompt
  # that has to match one of them, and has no such word, is not parsed.
  FORWARD: [FUTURE, AFTERWARDS, NEXT_TIME, FOR_GOOD]
  MARKING: [MARKER, HEADING, HOUSE, STANDARD, STYLE, COMPLAINT, RETRACTION, NOW_IS, WE_DONT, USE, SWITCH, PREFERENCE, CONSULT,
            DENIAL, FOR_GOOD, prefer, favor, favour, before, are, 不, 不用]
  EMPTY: [MARKER, FILLER, SOFT, PARTICLE, ANAPHOR, LIGHT, UNIVERSAL, ONCE, AGAIN, DIRECTIVE, doing]

forms:
  # ---- A rule, in four degrees. ----
  # A prompt holds one only when it names a thing of work, or has a clause that is marked.
  marked:
    any:
      - DURABLE|REMEMBER|HEADING|NOTICE|ALWAYS|NEVER|UNIFORM|FORBID|MUST|RESTATE|WHENEVER|STOP|NO_MORE
      - HOUSE|STANDARD|STYLE|COMPLAINT|RETRACTION|NOW_IS|WE_DONT
      - USE|SWITCH|PREFERENCE ... CONTRAST|DENIAL|over|DONT|UNIVERSAL
      - MANNER|SWITCH|PREFERENCE ... , DENIAL|BAN|不|不用
      - DONT|GROUP|SHOULD USE
      - zh 应该|应当 DIRECTIVE? VERB|LIMIT
      - en PLURAL ... SHOULD be PARTICIPLE|WRITTEN in
      - ^ ENSURE? UNIVERSAL ... MODAL
      - ^ ENSURE UNIVERSAL
      - CONSULT ... before|IF
      - ^ IF ... , CONSULT
      - before LISTENER
      - PREFERENCE ... than
      - ^ DONT VERB !my* again|ever
      - zh !SOFT|FILLER|US _ 别|不要 _
      - en ^ NOUN* PLURAL are PARTICIPLE|WRITTEN in|as|with
      - ^ DONT say|use|run
      - ^ prefer|favor|favour
      - zh _ _ CONSULT
    unless: [^ REMINDER]
  # It says that it holds from now on.
  lasting:
    any:
      - ^ FUTURE|AFTERWARDS
      - ^ NEXT_TIME SOFT* ORDER|LISTENER|USES
      - ^ NEXT_TIME ... DUTY|DIRECTIVE
      - ^ NEXT_TIME ... , ORDER
      - en ^ NEXT_TIME _ ... VERB|USES _
      - en ^ ORDER ... FUTURE|NEXT_TIME $|LINK|SOFT|FILLER|IF|CONTRAST|DENIAL
      - en FUTURE SOFT? $
      - en ^ NEXT_TIME STEM DEFINITE
      - en ^ UNIVERSAL? NOUN? PLURAL FUTURE
      - en STATE|RETRACTION|COMPLAINT|ANAPHOR FUTURE|NEXT_TIME SOFT* ORDER
      - zh ^ NEXT_TIME !的 ... ORDER|HANDOVER
      - zh ^ NEXT_TIME|AFTERWARDS ... , ... ORDER
      - zh FOR_GOOD RESTATE
      - zh FUTURE ... ORDER|COPULA
      - zh !EVENT_END|NUMBER AFTERWARDS|NEXT_TIME SOFT* ORDER|UNIVERSAL
    unless:
      - '@doubting'
      - '@own_plan'
      - '@forecast'
      - '@passed_on'
      - DURABLE _? UNIT
      - zh ^ SEEKING _? _? DURABLE
      - zh DURABLE ... 要|需要|该|MODAL VERB 的 !ORDER|UNIVERSAL|COPULA* $
      - en ^ VERB ... INDEFINITE|my ... NEXT_TIME
      - en ^ FORESEE
  remembered:
    any:
      - ^ REMEMBER _
      - ^ REMEMBER PARTICLE* $
      - ^ ANAPHOR SOFT* REMEMBER $
      - '@heading_a_rule'
      - '@settling'
    unless:
      - ^ REMINDER !UNIVERSAL|DUTY|WHENEVER|DURABLE* $
      - MENTION
      - REMEMBER !COPULA|UNIVERSAL* DATED
      - GROUP REMEMBER
      - REMEMBER is|was|WH|WH_OR_CONDITION|GENITIVE
      - zh < 记住了 , SPEAKER|谢谢|多谢
      - en < REMEMBER GROUP|SPEAKER|LISTENER ... PAST !COPULA* $
      - zh < REMEMBER ... STATE !DUTY* $
      - en REMEMBER DEFINITE _ _? $
      - en REMEMBER NOUN $
      - en REMEMBER !DUTY|UNIVERSAL* this|these NOUN !DUTY|UNIVERSAL* $
      - REMEMBER|HEADING , !MARKER|UNIVERSAL* STATE|DATED
  settling:
    any: [^ LASTING $|ORDER, ^ WIDENING, en LASTING $, en ^ MANNER|SWITCH|CHANGE|DUTY ... LASTING, zh LASTING]
    unless: ['@forecast', ^ SELF|delete|remove, STATE]
  # It covers every case, or tells how things are done here.
  general:
    any:
      - en ^ FORBID|REQUEST? ALWAYS|NEVER VERB|USES|REQUEST|UNLISTED|CHANGE|ENSURE _
      - en ^ ALWAYS|NEVER , ALWAYS|NEVER
      - en MODAL|ENSURE LISTENER? ALWAYS|NEVER _
      - en ^ FRAME_OPEN|IF|CONTRAST ... !US ALWAYS|NEVER VERB
      - en and|but|so ALWAYS|NEVER VERB
      - ^ WHENEVER ... , ORDER
      - en ^ WHENEVER _ _ ... VERB|DUTY _
      - en ^ VERB|DONT|ENSURE !INDEFINITE ... WHENEVER
      - en ^ MODAL|REQUEST? STOP GERUND|doing|using|asking|saying|telling|suggesting !LISTENER|$
      - en ^ DONT ... AGAIN
      - en FORBID
      - PREFERENCE !POINTER|INDEFINITE|to
      - PREFERENCE to MANNER|see|get|have|read
      - PREFERENCE ... than|over|CONTRAST
      - en ^ CONSULT ... before !DEFINITE|LISTENER
      - en ^ CONSULT ... before LISTENER VERB !on
      - en ^ ask|CONSULT ... first|unless $|IF
      - en ^ BAN ... without|unless CONSULT|asking|checking|telling|SPEAKER|my
      - en < HOUSE? GROUP only|ALWAYS|NEVER? MANNER|SWITCH|USES !DEFINITE
      - en < FRAME_OPEN NOUN* GROUP MANNER|SWITCH|USES
      - en < WE_DONT VERB
      - en ^ NOTICE GROUP MANNER
      - en ^ HOUSE _? USES|is|DUTY
      - en ^ HOUSE , ... USES|COPULA|ORDER
      - en DUTY|USES|MANNER|COPULA ... HOUSE
      - zh FORBID _ _
      - zh _ _ FORBID VERB $
      - en ^ NOUN* PLURAL are ALWAYS|NEVER FILLER? PARTICIPLE
      - en ^ DONT ... HOUSE|anywhere
      - zh ^ LATER ... UNIVERSAL|UNIFORM ... VERB|DUTY

      - zh UNIFORM ... ORDER|LITERAL|UNLISTED|NUMBER|为
      - zh WHENEVER ... DUTY|DIRECTIVE|UNIVERSAL|NOTICE|MANNER
      - zh HOUSE ... DUTY|MANNER _
      - zh HOUSE|GROUP 的 ... 是|从 _
      - zh HOUSE STYLE|STANDARD 是
      - zh 前|之前|以前|前要|之前要 ... CONSULT
    unless:
      - '@remark'
      - '@passed_on'
      - '@dated'
      - zh POINTER !UNIVERSAL* MARKER
      - en < LISTENER ALWAYS|NEVER
      - en ALWAYS|NEVER HAPPENING
      - en STOP GERUND ... and REQUEST
      - en STOP GERUND this|these NOUN
      - zh SELF|BYSTANDER|LISTENER UNIFORM|WHENEVER
      - zh PARTY 每次都|每回都 !DIRECTIVE|DONT* $
      - zh UNIFORM|FORBID COPULA|GENITIVE|FINISHED
      - WHENEVER ... , ... STATE|PAST
  # It only says how, and names no particular thing.
  implied:
    any: ['@obliging', '@forbidding', '@choosing', '@habit', '@convention']
    unless: ['@remark', '@passed_on', '@particular', '@job']
  obliging:
    any:
      - en ^ !DEFINITE|INDEFINITE|US ... MUST _
      - en ^ MUST VERB !ONE
      - en ^ our? NOUN|LINK* PLURAL !COPULA* SHOULD VERB|NOUN|INDEFINITE|DENIAL
      - en ^ UNLISTED|GERUND NOUN* should|shouldnt VERB
      - en ^ UNIVERSAL NOUN ... MODAL _
      - en ^ every|each|any|anything|everything !PAST|COPULA|TROUBLE* gets|get|goes|comes|USES|SHOULD _
      - en ^ !DEFINITE ... MODAL ... UNIVERSAL|WHENEVER|before|after
      - en ^ DEFINITE ... MUST !be
      - en ^ DEFINITE ... MODAL ... LINK every|each
      - en ^ ENSURE UNIVERSAL|PLURAL
      - en LISTENER MUST not? VERB !ONE
      - en ^ ENSURE new|to ... PLURAL
      - ^ NOTICE|REMINDER ... ORDER|COPULA
      - ^ NOTICE , _ _ _
      - zh _ ... MUST _
      - zh ^ MUST ORDER _
      - zh _ _ SHOULD|要|得|NOTICE ... VERB|DIRECTIVE|有|是
      - zh UNIVERSAL ... SHOULD|要 _
      - zh _ _ _ !PARTY|US 要|需要|前要|后要|时要|之前要|时候要 _ _
    unless:
      - MODAL still? HAPPENING|GENITIVE
      - en will SHOULD
      - en MODAL be|work GUESS|STATE|GERUND|now
      - en ^ !UNIVERSAL* MODAL have PARTICIPLE
      - en ^ VERB ONE
      - zh MODAL|要|得 ... PARTICLE $
      - zh 还|你 得|要
      - en should UNLISTED|come LINK|STATE
  forbidding:
    any:
      - en ^ DONT SOFT? NOUN|REQUEST|LINK
      - en ^ FRAME_OPEN|IF ... DONT VERB
      - en ^ NO_MORE|no NOUN NOUN* LINK|please|allowed|anywhere|IF !the|my
      - en ^ NO_MORE|no NOUN* PLURAL|GERUND|LITERAL LINK
      - en there MODAL be no
      - en ^ PERMIT ... without GERUND
      - en ^ NO_MORE|no NOUN NOUN* PLURAL|GERUND $
      - en ^ avoid !COPULA|POINTER
      - en ^ NOUN* PLURAL LINK ... , no PLURAL $
      - en ^ less|fewer NOUN
      - en ^ leave ... alone
      - zh DONT ... VERB|太 _
      - zh _ _ _ 别|不要 _ $
      - zh 别|不要 _ _ _
      - zh _ _ DONT _ _
      - zh _ _ 不|不用|不必 VERB|约 _
      - zh DAY 不 _ _
    unless:
      - en DONT HAPPENING|even
      - en ^ DONT _ $
      - en WISH to !see
      - zh 不|不用|不必 ... FINISHED $
  choosing:
    any:
      - en ^ MANNER|SWITCH !INDEFINITE ... CONTRAST|DENIAL|over _
      - en ^ VERB !ONE ... , DENIAL|NEVER _
      - en ^ MANNER ... , DENIAL|NEVER _
      - en ^ MANNER , DONT VERB
      - en COPULA|USES|PLURAL ... , DENIAL|NEVER _
      - en ^ CONTRAST ... , VERB|UNLISTED
      - en PERMIT ... but NEVER|DENIAL
      - en ^ VERB by|with|via !ONE* CONTRAST _
      - en ^ REQUEST ... , DENIAL _
      - en ^ MANNER|NOUN? NOUN? PLURAL DENIAL|CONTRAST _
      - en ^ its? NOUN NOUN? NOUN? , DENIAL NOUN
      - en ^ SWITCH|USE ... LINK UNIVERSAL
      - en ^ SWITCH|CHANGE ... LINK STANDARD PLURAL|NOUN
      - en ^ CHANGE ... our|the STANDARD
      - en STANDARD ... NOW_IS|COPULA ... CONTRAST|now
      - en STANDARD ... NOW_IS !PARTICIPLE|sold
      - en NOW_IS ... CONTRAST|UNIVERSAL|USE
      - en NOW_IS _ ... , ORDER|DENIAL
      - RETRACTION , ... CONTRAST|SHOULD
      - zh _ _ RESTATE !FINISHED|INDEFINITE
      - zh ^ RESTATE ... , BAN
      - zh MANNER|LIMIT ... , BAN|不|不用|DENIAL _
      - zh _ _ SHOULD|应该是|是 ... , DENIAL
      - zh _ _ VERB _ ... , 不|别|不要 VERB
      - zh _ _ 是 ... , 别|不要 VERB
    unless:
      - 'PREAMBLE :'
      - zh RESTATE ... FINISHED|AFTERWARDS|的 $
      - zh ^ !STANDARD|UNIVERSAL* DISPOSAL|PART|DAY !STANDARD|UNIVERSAL* RESTATE
  # An order for whenever something is done.
  habit:
    any:
      - en ^ VERB !INDEFINITE ... before GERUND|you|UNIVERSAL|INDEFINITE !DEFINITE
      - en ^ VERB !INDEFINITE ... after|when GERUND|you _
      - en ^ VERB !INDEFINITE* before|after every|each|any
      - en ^ WISH|REQUEST ... before any
      - en ^ if|when|unless|whenever|before|after LISTENER|NOUN|INDEFINITE|in ... , ORDER
      - zh _ _ 是 从 ... 算|开始
      - en ^ IF LISTENER ... , UNLISTED LINK|ONE
      - en ^ IF SPEAKER VERB ... , ORDER
      - en ^ IF|before|after LISTENER|GERUND _ ... VERB|BAN _
      - en ^ for|in|on UNIVERSAL? NOUN NOUN* , MANNER|BAN|ALWAYS
      - en ^ for|in|on UNIVERSAL? NOUN NOUN* MANNER _
      - en _ _ , ALWAYS|WHENEVER|everywhere $
      - en ^ CONSULT IF LISTENER|INDEFINITE|in|unsure
      - en ^ VERB ... when|before|whenever you VERB INDEFINITE|PLURAL|NOUN
      - en ^ for|in|on GERUND|UNLISTED MANNER|SWITCH|SEEKING !ONE _
      - en ^ for|in|on anything|any ... , ORDER
      - en ^ for|in NOUN? PLURAL , VERB
      - en ^ when|if something|anything _ , ORDER
      - en ^ IF INDEFINITE|anything ... it gets|goes|SHOULD _
      - en ^ MANNER|add !DEFINITE|INDEFINITE ... LINK every|any|anything !DAY|LINK|DEFINITE* $
      - en ^ MANNER ... LINK anything that
      - en ^ MANNER anything LINK|that
      - en ^ WISH !IF|QUESTION* every|each|they
      - en ^ WISH to ... before LISTENER
      - zh _ _ FRAME_CLOSE SOFT|DIRECTIVE|NOTICE|UNIVERSAL ... VERB
      - zh _ _ WHILE_DOING|DURING ... VERB
      - zh VERB ... !DAY|NUMBER|点|班 前|之前 VERB|先 _
      - zh _ _ RECURRING !的* VERB !的* $
      - zh _ _ DURING|之前|前|的话 , ... ORDER
      - zh ^ IF ... CONSULT|就|先 ... VERB|CONSULT
      - zh _ _ 先|要|得 CONSULT
      - zh _ _ 先问|先确认
      - zh _ _ _ ... , LEST
      - zh ^ 涉 及 ... 的 ... ORDER|HANDOVER
      - zh ^ 写|做 !ONE|再* 一点|一些 $
      - zh 的时候 _ _ 不 _
      - zh 超 过 ... 就|要|需要|的 ... VERB
    unless:
      - ^ IF ... STATE|chance|time|moment|minute|sec|can !BAN* $
      - en LISTENER finish|go $|on
      - en LISTENER have PLURAL|PARTICIPLE
  # How a kind of thing is made.
  convention:
    any:
      - en ^ use|prefer|favor|favour|SWITCH !ONE ... for|in|IF|everywhere !DEFINITE
      - en ^ use|follow|prefer|favor|favour NOUN !NUMBER|instead* $
      - en ^ use|follow|prefer|SWITCH ONE ... for|in|where NOUN* PLURAL|possible $
      - en ^ MANNER your|my|all? NOUN? NOUN? PLURAL LINK|ADVERB|PARTICIPLE|UNLISTED|DIRECTIVE|STYLE
      - en ^ keep|be your? !GERUND|ONE NOUN
      - en ^ MANNER in|with|using NOUN NOUN|LINK* $
      - en ^ only MANNER
      - en ^ SWITCH NOUN* , BAN|DENIAL|no
      - en ^ NOUN NOUN* only $
      - en ^ one NOUN NOUN? per NOUN
      - en ^ !CHANGE|COMPOSE|SEEKING? PLURAL on|for all|every|everything NOUN
      - en ^ our|UNIVERSAL? NOUN* PLURAL|code|data ALWAYS? USES
      - en ^ NOUN* PLURAL ALWAYS get INDEFINITE
      - en ^ new NOUN* PLURAL VERB LINK INDEFINITE
      - en ^ open|create|make|write|send|save|submit NOUN? PLURAL as !DEFINITE
      - en ^ our|UNIVERSAL ... USES
      - en ^ our NOUN NOUN? NOUN? is|are NOUN NOUN? NOUN? $
      - en ^ MANNER UNLISTED with|using UNLISTED $
      - en ^ our|UNIVERSAL NOUN* PLURAL MANNER _
      - en ^ !SEEKING|CHANGE|COMPOSE|ONE|US|LINK|PLURAL|ADVERB? PLURAL MANNER|go|describe|come STEM|PLURAL|with|in|as|on|after
      - en ^ NOUN? PLURAL get INDEFINITE|their UNLISTED
      - en ^ PLURAL in|for|of|from ... are UNLISTED|STYLE NUMBER? PLURAL? $
      - en ^ !ORDER? PLURAL in|for|from|over|under|with !ORDER|US|EMBEDDING|COPULA* USES _
      - en ^ NOUN* PLURAL are one|PLURAL|NUMBER
      - en ^ NOUN* PLURAL DONT get PARTICIPLE
      - en ^ NOUN NOUN? means _ ... here
      - en ^ NOUN NOUN? PLURAL LIMIT|DIRECTIVE NUMBER
      - en ^ NOUN NOUN? PLURAL max $
      - en < GROUP NOUN NOUN? only $
      - en ^ our? NOUN NOUN|LINK* is|are ALWAYS|NEVER !GERUND
      - en ^ our|UNIVERSAL? NOUN* is|are|get|gets PARTICIPLE|WRITTEN|read LINK|NOUN|once !DEFINITE
      - en ^ NOUN NOUN* are|get|gets PARTICIPLE|WRITTEN with|at|in|as
      - en ^ keep DEFINITE NOUN? PLURAL UNLISTED $
      - en ^ UNLISTED|GERUND NOUN? USES LINK? DEFINITE? NOUN NOUN? $
      - en ^ NOUN* PLURAL are in PLURAL
      - en ^ NOUN* PLURAL are UNLISTED PARTICIPLE $
      - en ^ NOUN* PLURAL ALWAYS|NEVER USES|MANNER !on
      - en ^ NOUN NOUN? ALWAYS|NEVER USES !on
      - en ^ NOUN !to|into|GERUND|ONE|UNIVERSAL* STYLE
      - en ^ STYLE
      - en ^ WISH your|my|all? NOUN NOUN? PLURAL $|in|to|UNLISTED
      - en ^ LIKING ... PLURAL|GERUND|STYLE
      - en ^ LIKING it? when LISTENER
      - en in|from your replies|answers|responses
      - zh ^ !SOFT|MARKER|像|SEEKING !MARKER* MANNER _
      - zh ^ SEEKING USE
      - zh ^ SEEKING _ _ ... MANNER !的* $
      - zh ^ !SEEKING|SOFT|FILLER|US ... LIMIT !的
      - zh !SOFT|FILLER|US 只 VERB _
      - zh _ _ UNIVERSAL|先|尽量|优先|直接|少|多 VERB _
      - zh _ _ 都 MANNER $
      - zh _ LIMIT $
      - zh _ _ ... ENOUGH|为准 $
      - zh 尽量|优先 _ _
      - zh _ _ STYLE
      - zh _ _ STANDARD 是 _
      - zh < GROUP 不 SPEECH|VERB
      - zh LIKING ... VERB|LITERAL|FRAME_CLOSE|有|看
      - zh LIKING ... , ... ORDER
    unless:
      - en ^ write|run|log|book|schedule|sort|group|order|name|validate|handle|report ... PLURAL for|to|about|on|with|after
      - en ^ run|report|sort|start|call|speak !STYLE|ADVERB* $
      - en ^ !ORDER ... TROUBLE|STATE
      - en PLURAL VERB INDEFINITE? NUMBER
      - en < !keep|put|place|store|write|use|name|SOFT|PLURAL NOUN? PLURAL by? NOUN* on|in the
      - en ^ use NOUN for the NOUN NOUN? $
      - en ^ VERB|UNLISTED LITERAL LINK ... LITERAL|STYLE
      - en ^ use ... to SEEKING
      - zh ^ PART 加|加上|写
      - zh ^ !DUTY|UNIVERSAL|DURING* 里 加|加上
      - zh MANNER 出|完|好|FINISHED !MANNER|ENOUGH* $
      - zh MANNER 来 $
      - zh ^ USE|为 ... 来|SEEKING

  # ---- What a rule is not. ----
  # It names one thing or one time.
  particular:
    any:
      - '@dated'
      - ^ !UNIVERSAL|IF|DUTY* POINTER
      - ^ BAN ... POINTER !时
      - ^ IF ... , ... POINTER
      - _ , ERRAND
      - en ^ BAN? VERB it|that|them|those
      - en LINK that !PLURAL
      - en ^ !BAN|UNIVERSAL* LINK|WISH my !PLURAL* $
      - en line|page|slide|step|row|issue|ticket|pr NUMBER
      - en ^ REMINDER ... at NUMBER|HOUR
      - en ^ BAN|no ... for _ _? minutes|seconds|hours|minute|hour
      - en ^ !BAN|UNIVERSAL|RECURRING* at|for NUMBER am|pm
      - en ^ in NUMBER
      - en ^ !STANDARD* now $
      - en ^ !BAN* again $
      - en ^ VERB|BAN !COPULA|USES* here $
      - zh ^ !UNIVERSAL|MANNER* 这|那|第|该|它
      - zh ^ !RESTATE* 吧 $
      - zh ^ 把|将|请|为 !STANDARD|DUTY|都* $
      - zh ^ !提前|涉* HANDOVER|BRIEFLY $
      - zh ^ !UNIVERSAL|MANNER* NUMBER 月|号|日
      - zh PARTY DAY
      - zh 再 !VERB* LIMIT
  # It orders one piece of work.
  job:
    any:
      - ^ ERRAND|QUOTING !your|BAN|MODAL|里
      - en ^ SEEKING !STANDARD* $
      - en ^ REQUEST !STOP|CONSULT|DENIAL|DEFINITE !CONTRAST* $
      - en ^ COMPOSE|WISH|need INDEFINITE|NUMBER !STANDARD* $
      - zh ^ SEEKING !的|LIMIT|MANNER|DUTY|里|要
      - zh ^ !UNIVERSAL|DUTY|先|LIMIT|要* !UNIVERSAL|NUMBER|LIMIT|DUTY|要|的 INDEFINITE !STYLE|小|PARTY|的|工|字
      - zh ^ 给 !的|DUTY|UNIVERSAL|MANNER|FRAME_CLOSE* !的 写|加 !MANNER* $
      - zh ^ 给 ... 的 !DUTY|UNIVERSAL* 写 !的|得|STYLE|中文|英
      - zh ^ USE !MARKER|MANNER* SEEKING
      - zh < !BAN* ERRAND|REQUEST|INTENT
      - en ^ USE ... to VERB INDEFINITE
      - en ^ name|COMPOSE NUMBER|HOUR|several NOUN* PLURAL
    unless:
      - CONSULT
      - en before GERUND
      - en when|before|whenever you VERB
      - en before any
      - zh 给我 的
      - zh 提前 ... 给我
      - zh ^ 写|做 !ONE* 一些 $
      - en ^ _ PLURAL COPULA|MODAL
      - zh DURING|前|之前|WHILE_DOING|RESTATE|LIMIT|ENOUGH|只
      - zh ^ SEEKING|QUOTING !INDEFINITE|POINTER* 要|DUTY
      - zh ^ !ORDER* 的 !ORDER* MUST
  dated:
    any: ['en ^ !UNIVERSAL* DATED', 'zh ^ !UNIVERSAL|只* DATED']
  # It tells of how things are or were.
  remark:
    any:
      - '@doubting'
      - ^ SELF|BYSTANDER !GENITIVE
      - ^ !MARKER|IF|VERB|GENITIVE|FRAME_OPEN* PAST !GENITIVE* $
      - en ^ !ORDER|IF|FRAME_OPEN|US ... COPULA|ALWAYS|NEVER|be ALWAYS? STATE
      - en ^ NO_MORE|no ... STATE
      - zh STATE !DUTY|GENITIVE|的时候|的话* $
      - zh ^ !BAN|UNIFORM* FINISHED|RETRACTION $
      - zh ^ 他|她|它
      - zh ^ !MARKER|IF|DIRECTIVE|FRAME_CLOSE* 只? VERB 了 !MARKER|DIRECTIVE|FRAME_CLOSE|MANNER* $
      - zh DONT VERB 了 $
      - zh ^ FORBID _ FINISHED
      - BANTER|apparently $
    unless: [zh ^ SELF ... GENITIVE ... DUTY|MANNER, zh ^ SPEAKER ... 不 VERB|PLAIN, 'en ^ its ... , DENIAL', en there MODAL be no]
  doubting:
    any: ['^ !IF|MARKER|VERB* HEDGE !GENITIVE|就 !的* $', 'DURABLE !IF|VERB* HEDGE|may !GENITIVE|就', '^ HEDGE $']
  own_plan:
    any: [DURABLE SELF !GENITIVE|SPEECH, ^ SELF ... DURABLE, 'DURABLE , INTENT']
    unless: [WISH|LISTENER|REQUEST|UNIVERSAL, 'DURABLE ... , ORDER', DURABLE SPEAKER ... VERB|SPEECH ... VERB]
  forecast:
    any:
      - en DURABLE COPULA|it|its|there|he|she|they
      - en ^ it|its|there|he|she|they|thats|my ... DURABLE
      - en LINKING|COPULA ... TREND|STATE ... DURABLE
      - en DURABLE ... LINKING TREND|DIRECTIVE|UNLISTED $
      - zh 还 没
      - en ^ !VERB* PAST ... DURABLE
      - en ^ !GROUP* COPULA GERUND|FUTURE
      - zh STATE|PREDICTION|越来越
      - zh DURABLE COPULA
      - zh DURABLE !VERB* FINISHED $
      - zh DURABLE 的 !ORDER|UNIVERSAL* $
    unless: [DUTY|RESTATE|WISH|IF|CONTRAST|LITERAL|UNIVERSAL, zh DIRECTIVE !越来越]
  # The marker is part of what is to be written, told or looked into.
  passed_on:
    any:
      - en ^ VERB|REQUEST|WISH _ !MARKER* EMBEDDING|WH !MARKER* DUTY
      - en ^ VERB|REQUEST !MARKER* WH ... NEXT_TIME
      - en ^ CONVEY|let|email|text|post !me|PLURAL ... MODAL _ _
      - en ^ CONVEY|let|email|text|post !me|NOUN ... MARKER _ _
      - en ^ CONVEY|let|email|text|post NOUN ... DURABLE|ALWAYS|NEVER|STOP|REMEMBER _ _
      - en ^ COMPOSE|REQUEST|WISH _? INDEFINITE !MARKER* MODAL|FORBID
      - en ^ !IF|FRAME_OPEN !MARKER|EMBEDDING|IF* COPULA|SPEECH !MARKER* MODAL
      - en ^ SEEKING|REQUEST _ !MARKER* MODAL|STOP
      - zh ^ 让 ... UNIFORM
      - zh < !US|MARKER|的* SPEECH|CONVEY|COPULA|BRIEFLY !FRAME_CLOSE|的|US|MARKER* DURABLE|MUST|FORBID|REMEMBER
      - zh 上面 写 MARKER
      - en COPULA that DURABLE
      - zh ^ CONVEY !MISSIVE|SOURCE|FRAME_CLOSE|MARKER !MARKER* MARKER
      - zh ^ !IF|MARKER* VERB INDEFINITE !FRAME_CLOSE|的* MARKER
      - zh 的 ... 是 ... MARKER
      - zh ^ SEEKING _ !FRAME_CLOSE|DURABLE* MODAL|NOTICE|FORBID ... 的
      - MARKER !SPEECH* MENTION !ORDER* $

  # ---- Work in hand, and how a rule is set apart from it. ----
  work:
    any: ['@chore', '@question']
    unless: ['@complaining']
  chore:
    any: ['@about_material', en ^ VERB, en ^ UNLISTED DEFINITE|POINTER]
    unless:
      - '@general'
      - '@implied'
      - '@lasting'
      - '@heading'
      - '@topic'
      - < POINTER $
      - en ^ use|keep|skip|do|be !ONE|NUMBER
      - en ^ VERB them|things
      - en < GROUP VERB
  commissioning:
    any:
      - ^ ERRAND|REQUEST
      - ^ COMPOSE|need INDEFINITE
      - ^ VERB ... POINTER
      - ^ QUOTING
      - en ^ find|fix|check|see WH|where|below|it|that
      - zh ^ _? _? _? _? _? COMPOSE|SEEKING INDEFINITE
      - zh ^ VERB INDEFINITE
      - zh ^ 把|将
      - zh BRIEFLY $
    unless: ['PREAMBLE|SPEECH|LISTENER BRIEFLY? $', COMPLAINT, zh ENOUGH|之前|的时候]
  about_material:
    any: [GIVEN, '_ :', '@job', '@commissioning', 'zh ^ 请|根|对|为', QUERY]
    unless: ['@heading', '@complaining']
  # It asks for a piece of work or an answer. Recall takes such clauses for the task.
  asking:
    any: [ERRAND|REQUEST|WISH|QUESTION|ASKING, ^ WH|DISPOSAL, ^ COMPOSE INDEFINITE, '@ordering']
  ordering:
    any: [^ VERB|USES, en ^ UNLISTED DEFINITE|UNIVERSAL|LITERAL, 'zh < _? _? _? _? _? VERB INDEFINITE']
    unless: [PAST, FINISHED $, ^ _ COPULA|MODAL, ^ _ !ANAPHOR|WH|EMBEDDING COPULA|MODAL]
  complaining:
    any: [COMPLAINT, 'en ^ why ... LISTENER', en you|youve PARTICIPLE|ALWAYS|NEVER|PAST, en again $, zh 又]
  turning:
    any: [< ASIDE|and|plus|oh|ps|also|fyi]
  moving_on:
    any: [< SEQUEL|ASIDE, REDO]

  # ---- Whose words they are, and for how long. ----
  question:
    any:
      - QUERY
      - QUESTION
      - '!DURABLE QUESTION_PARTICLE $'
      - zh < !TELLING|FREE_CHOICE|CONSULT|不用* ASKING !UNIVERSAL|BAN* $
      - zh < !TELLING|FREE_CHOICE|CONSULT* EITHER
      - zh MODAL !TELLING|FREE_CHOICE|CONSULT* ASKING !UNIVERSAL
      - zh VERB|COPULA|RESTATE _ ... 还是 !ORDER* $
      - zh USE|COPULA|MANNER|发 _ ... 还是 USE|COPULA|MANNER|发
      - en < DURABLE? what|whats|why|how|hows
      - en first < WH
      - en < DURABLE? WH_OR_CONDITION AUXILIARY
      - en < DURABLE? AUXILIARY !VERB|ALWAYS|NEVER|DIRECTIVE|ONE|UNLISTED
      - en < DURABLE? is|are|was|were|does|did|can|could|would|will|has|isnt|arent|doesnt
      - en < DURABLE? must|should|shouldnt|shall ONE|UNLISTED
      - en _ , TAG $
  imagining:
    any:
      - EXAMPLE
      - 'SAMPLE _? :'
      - < !MARKER* SUPPOSING
      - ^ CONDITION ... DURABLE|DUTY|RESTATE ... , ... WOULD|HEDGE|PREDICTION
      - ^ CONDITION ... WOULD|PAST|SPEECH ... DURABLE|DUTY
      - ^ CONDITION ... WOULD $
    unless: [^ SUPPOSING ... FUTURE $]
  # The text behind its colon is on show.
  showing:
    any: ['_ :', '^ PARTY|BYSTANDER ... VERB|PARTICLE INDEFINITE ... SOURCE|MISSIVE $', 'QUOTING ... GIVEN|POINTER ... SOURCE $']
    unless: ['@heading', '@topic', '^ !SOURCE|PARTY|SPEECH* LISTENER|DURABLE|REMEMBER|NOTICE|DUTY|RETRACTION|COMPLAINT']
  topic:
    any:
      - '^ FRAME_OPEN|IF|HOUSE ... :'
      - '< FILLER* :'
      - 'PREAMBLE|FRAME_CLOSE|STANDARD|SUBJECT :'
      - 'en ^ NOUN? NOUN? PLURAL|GERUND :'
      - '^ SELF|GROUP ... :'
      - 'en ^ MANNER NOUN? PLURAL ... :'
    unless: ['SOURCE|USES :', PARTY|SPEECH|HEARSAY|POINTER|PAST|QUOTING, zh SOURCE]
  # The rest of its sentence is what the user wants written. The protocol says so of every errand.
  dictating:
    any: [first ^ ERRAND, '^ _? _? _? _? COMPOSE INDEFINITE ... MISSIVE ... , !REMEMBER']
    unless: ['_ , < FILLER', 'MISSIVE ... , ... LISTENER']
  relaying:
    any:
      - < !MARKER|IF|SPEAKER|给* HEARSAY !UNIFORM|RESTATE
      - < !MARKER|IF|US|SPEECH|VERB|DIRECTIVE|UNIVERSAL|能|不 !MARKER|IF|US|DIRECTIVE|TOWARDS|MANNER|are|is|能* SPEECH !FRAME_CLOSE|的
      - < !MARKER|IF|TOWARDS|给|VERB* PARTY !MARKER|IF|的|FRAME_CLOSE? !MARKER|IF|的? !MARKER|IF|的? SPEECH|DEMAND !FRAME_CLOSE|的|要
      - < !MARKER|IF|TOWARDS|给|VERB* PARTY _? REPORT !DUTY|FRAME_CLOSE|UNIVERSAL|的|要|VERB
      - en ^ !IF|FRAME_OPEN ... REPORT LISTENER|GROUP DUTY
      - zh < !MARKER|US* !的|US|MARKER|COMPOSE DEMAND|提醒 SOFT* DURABLE|BAN|UNIVERSAL
      - zh ^ 提示 _
      - zh < !MARKER|US* 上|里 DEMAND
      - zh < !MARKER|LISTENER|GROUP* !SPEAKER 的 VIEW $
      - zh PARTY 的话说|的话讲
      - zh < !MARKER|US* 的意思 $
      - zh PARTY ... 写了|写着 MARKER
      - en < per UNLISTED|PARTY $
      - en < as ... put it $
  adopting:
    any: [< ADOPTION ... DURABLE|UNIFORM|ALWAYS|NEVER|REMEMBER, AGREEMENT]
  for_now:
    any:
      - < !DURABLE* ONCE
      - UNTIL DAY|DATED
      - ^ PERIOD DEFINITE|SELF|GROUP|POINTER !DURABLE* $
      - ^ DIRECTIVE|FRAME_OPEN? _? _? _? DATED DIRECTIVE? , _
      - en ^ FRAME_OPEN this|these|DATED !DURABLE|UNIVERSAL* $
      - zh ^ POINTER _? _? _? FRAME_CLOSE !DURABLE|UNIVERSAL|UNIFORM* $
    unless: [zh ONCE ... STATE $]
  beyond_now:
    any:
      - DURABLE|UNIFORM|HOUSE
      - < ADOPTION|ASIDE ... REMEMBER|ALWAYS|NEVER
      - first ^ REMEMBER|ALWAYS|NEVER|ASIDE
  # Behind a rule: it was someone else's, or not meant.
  disowning:
    any: [DISCLAIMER, '@sourcing']
  sourcing:
    any: [^ HEARSAY, en ^ SPEECH ONE|UNLISTED, '< !US|VERB|MARKER|IF !US|MARKER|IF|DIRECTIVE|VERB* SPEECH PARTICLE|ANAPHOR|us|me* $', PARTY DEMAND $]
  limiting:
    any: ['@disowning', '^ !VERB|ADOPTION? ONCE|DATED _? _? $']
    unless: [< ADOPTION, zh ONCE ... VERB|WITHDRAW]

  # ---- Where a rule starts and ends. ----
  framing:
    any: [^ IF|FRAME_OPEN|HOUSE, FRAME_CLOSE $]
    unless: [PAST|AGREEMENT|COMPLAINT, PARTICLE $, zh ^ 给 !FRAME_CLOSE* $]
  leading_in:
    any:
      - '@framing'
      - '@first_half'
  # An order whose marker trails it: "use tabs, never spaces", 改用 pnpm，以后都这么装.
  first_half:
    any:
      - _ _ , ... ANAPHOR|LASTING
      - ^ MANNER _ ... , BAN
      - zh _ _ _ ... , DONT|不
      - zh MANNER|LIMIT _ ... , BAN
      - en _ _ _ ... , DONT|DENIAL|no|one
      - en USES|COPULA _ ... , NEVER
      - ^ CONTRAST
      - zh _ _ VERB|MANNER ... , ... 只|不|MODAL|要
      - ^ GROUP _ ... , BAN|so
    unless: [POINTER|LISTENER|PAST|STATE|AGREEMENT|COMPLAINT, PARTICLE $, '@bare', '@commissioning', 'PREAMBLE :']
  going_on:
    any: [_]
    unless:
      - < FILLER* $
      - < now|现在
      - < _ now
      - ^ ERRAND
      - ^ !DURABLE|UNIVERSAL* DATED !MARKER* $
      - ^ this|that one
      - zh ^ POINTER !UNIVERSAL|MARKER* $
      - en < ADOPTION !MARKER|UNIVERSAL* this|these
      - zh ^ DISPOSAL ... BRIEFLY $
      - ^ REDO
      - ^ VERB|REQUEST|DISPOSAL !MARKER|ANAPHOR* POINTER !MARKER* $
  # It has no content of its own.
  bare:
    any: [< EMPTY* $, '@heading', ^ WIDENING]
  heading:
    any:
      - ^ HEADING|REMEMBER|NOTICE PARTICLE* $
      - ^ ANAPHOR SOFT* REMEMBER $
      - '^ !PAST|PARTY|SELF|HEDGE|DONT* HEADING|REMEMBER :'
      - LISTENER REMEMBER $
  heading_a_rule:
    any:
      - '^ HEADING , _'
      - '^ !PAST|PARTY|SELF|HEDGE|DONT|COMPOSE|SEEKING|随便* HEADING|REMEMBER :'
      - LISTENER REMEMBER , _
  reminding:
    any: [^ REMEMBER|NOTICE _]
  announcing:
    any: [REMEMBER|HEADING, '_ :']
  refusing:
    any: [BAN]
  # A bare rule may point back at it.
  standing:
    any: [_]
    unless: ['@bare', '^ !COMPLAINT* PAST|POINTER|HEDGE|DATED|STATE']
  change_of_mind:
    any: [REPLACEMENT]

  # ---- Taking a stored rule back. ----
  taking_back:
    any: ['@withdrawing', '@releasing', '@permitting']
  withdrawing:
    any:
      - ^ WITHDRAW ... EARLIER
      - EARLIER ... WITHDRAW|RELEASE
      - EARLIER ... , WITHDRAW|RELEASE
    unless: [BAN WITHDRAW, 'zh BAN 把 ... WITHDRAW']
  releasing:
    any:
      - RELEASE ... AGAIN|DURABLE
      - DURABLE ... RELEASE
      - ^ RELEASED
      - zh RELEASED
      - en ^ can? STOP GERUND|doing
      - zh ^ DURABLE? 不要再|别再
    unless: ['@dated', POINTER]
  permitting:
    any: [PERMIT ... AGAIN|DURABLE|now|FINISHED, DURABLE|now|现在 ... PERMIT]
    unless: ['@dated', POINTER|ANAPHOR, en PERMIT VERB DEFINITE, BAN|DENIAL]
  excepting:
    any: [without|unless|except|除非|没|没有|未]
