# How a secret shows in a text. README.md gives the method.
#
# Every value in a text gets one kind, by `spellings` and `ordinary`. A row of `places` makes a value a secret when it
# is of one of the `kinds`, a word of one of the lists in `near` is close by, the text `before` and `after` it matches,
# and the text before it does not match `unless`. `shapes` are the secrets that are no single value, or need no context.
#
# `words` and `pieces` are used in patterns as <name>. A word matches whole, and its space may be written as - or _ or
# left out. Patterns ignore case, except in `spellings` and inside (?-i:...). Keep every repeat bounded.
version: 1
words:
  # In the singular only: a sentence about "passwords" is about all of them.
  password: [password, passwd, passphrase, pass phrase, passcode, pass code, pwd, pw, p w, pword, pasword, passwrd, passord, pssword, pswd,
    passwort, kennwort, mot de passe, pass word, unlock phrase, secret code, secret phrase, network key, wifi key, wi fi key, wpa key,
    magic word, memorable, mima, kouling, psk, shared key, shared secret, decryption key, code word, codeword, safe word, secret word,
    security answer, secret answer, security question, secret question, recovery question, security word, maiden name, first pet, answer to my,
    community string, storepass, keypass, requirepass, masterauth, identified by, basic auth, 密码, 密碼, 密马, 蜜码, 口令, 暗号, 暗號, 暗语,
    密保, 安全问题, 解锁短语, 提取码, 访问码, 授权码, パスワード]
  key: [key, keys, apikey, token, tokens, secret, secrets, passwords, credential, cookie, cookies, session id, sid, auth, authorization, salt,
    pepper, seed, pat, dsn, appid, licence, license, webhook, signature, hmac, totp, otp, mfa, authenticator, recovery, activation, miyao, ak, sk, 密钥,
    秘钥, 私钥, 密匙, 金钥, 金鑰, 令牌, 凭证, 凭据, 激活码, 注册码, 许可证, 鉴权, 签名, 加签, 邀请码, 盐]
  # Words for getting past a lock.
  opening: [log in, login, logon, logs in, log into, log me, logging in, log on, sign in, signs in, sign into, signing in, get in, get into,
    gets you, gets me, get past, let in, authenticate, unlock, unlocks, locked, protected, decrypt, encrypted, unzip, sudo, keychain, keystore, keepass, veracrypt, luks,
    htpasswd, chpasswd, net use, asks, asked, prompts, prompted, creds, credentials, passwords are, wifi, wi fi, ssid, hotspot, screensaver, su, the word, word is, unprotect, 后台,
    登录, 登陆, 登入, 登錄, 解锁, 解鎖, 解压, 解壓, 解密, 开机, 開機, 无线, 热点, 连网, 的网]
  account: [user, username, account, admin, administrator, root, ssh, vpn, ftp, sftp, smtp, rdp, pass, connect, bastion, portal, router, encrypt, open,
    code, access, type, typed, enter, 登, 账号, 帐号, 帳號, 账户, 用户, 管理员, 加密, 认证, 验证, 连, 输, 进, 打开, 码, 碼]
  # What a number opens, or the name of such a number.
  pin: [pin, puk, combo, combination, cvv, cvc, cid, otp, security code, sec code, access code, entry code, verification code, backup code,
    backup codes, recovery code, recovery codes, recovery key, one time code, auth code, fa code, time code, tablet code, phone code, iphone code, ipad code,
    laptop code, screen code, building code, office code, sim code, bitlocker, opens, open with, keypad, keybox, key box, ipad, iphone, tablet, 车库, 平板, lock, lockbox, padlock, locker, safe, door, gate, garage, alarm,
    disarm, buzz, buzzer, entrance, intercom, voicemail, luggage, suitcase, atm, parental, digits, okta, two factor, fa backup, mfa, 安全码, 验证码, 校验码, 恢复码, 恢复代码,
    备用码, 取件, 取款, 动态码, 支付码, 付款, 二次验证, 两步验证, 背面, 后三位, 位数, 四位, 六位, 门, 門, 锁, 鎖, 保险柜, 保险箱, 行李箱, 刷卡]
  document: [card, visa, mastercard, amex, account, acct, iban, routing, sort code, bsb, ssn, sin, tin, itin, nino, social, insurance, national id,
    identity, my id, id number, id no, tax, taxpayer, utr, passport, licence, license, aadhaar, pan, nric, hkid, cpf, dni, nhs, tfn, nif, nie,
    codice fiscale, pps, ppsn, ird, nin, ni number, emirates id, resident, residence, citizen, driver, debit, credit, ein, alien number, curp, bsn, personnummer, medicare, medicaid, my phone, my mobile, my cell, my number, bank, wire, checking, savings,
    银行, 銀行, 转账, 打款, 汇款, 收款, 卡, 账号, 帐号, 帳號, 账户, 帐户, 帳戶, 身份, 身分, 证件, 证号, 护照, 護照, 通行证, 驾照, 驾驶证, 社保, 医保, 公积金, 居住证, 台胞证,
    我的手机, 我手机, 我的电话]
  phrase: [seed, recovery phrase, recovery words, backup phrase, secret phrase, mnemonic, wallet, metamask, trezor, ledger, 助记词, 助記詞, 恢复短语, 钱包]
  command: [mysql, mysqldump, mysqladmin, mariadb, mongo, mongosh, mongodump, mongorestore, sshpass, redis cli, login, sqlcmd, bcp, 7z, 7za, zip,
    unzip, rar, unrar, ldapsearch, ldapmodify, ipmitool, mosquitto pub, mosquitto sub, cqlsh, smbclient, plink, snmpwalk, snmpget, openssl enc]
  # What says that a run of hex digits is public, and what says it of any value.
  hashed: [commit, sha, md5, hash, digest, checksum, integrity, fingerprint, thumbprint, revision, rev, changeset, baseline, cherry pick,
    cherry picked, revert, rebase, check out, checkout, bisect, regression, upstream, pin, pinned, key id, public key, gpg, pgp, etag, 提交, 哈希, 散列, 摘要, 校验值, 校验和,
    指纹, 基线, 回滚, 回退, 公钥]
  public: [tag, branch, version, release, build, snapshot, image, migration, ticket, issue, pr, kid, tenant, id, uid, gid, uuid, guid, namespace, model, sku,
    order, colour, color, bucket, cluster, host, hostname, server, table, column, named, called, name, alias, sheet, spreadsheet, doc, folder, calendar,
    network, ssid, instance, serial, serial number, tracking, video, channel, centre, center, invoice, random seed, prefix, format, template, profile,
    flight, firmware, instance type, meeting, desk, seat, 工位, 座位, 门牌号, 联行号, project, flag, label, plate, part, booking, coupon, promo, promo code, discount code, 税号, 信用代码, 实例, 序列号, 设备, 运单, 成本中心,
    版本, 分支, 标签, 镜像, 工单, 单号, 编号, 型号, 格式, 前缀, 命名, 模板, 别名, 项目号, 会议号, 编码, 条码, 车牌, 优惠码, 名称, 主机名]
  # Ordinary words that people do choose as passwords.
  weak: [admin, administrator, root, guest, postgres, oracle, welcome, changeme, changeit, letmein, qwerty, master, android]
pieces:
  # Stands for a secret or leads to one, and is taken out before values are read.
  reference: >-
    \$\{[^}\n]{1,80}\}{1,2}|\$\([^)\n]{1,80}\)|\{\{[^}\n]{1,80}\}\}|(?<!\w)(?-i:\$[A-Z_]{2,60}\d?|\$[a-z_]{2,60})(?!\w)|%[a-z_]{2,60}%|<(?![^>]{0,20}(?:pass|secret|token|key)[a-z]{0,6}>[^\s<]{1,200}</)[a-z][a-z _-]{1,40}>|(?<![\w/+:])(?:~|\.{1,2})?(?-i:/[a-z_.][a-z\d_./-]{0,200})(?![\w+])
  # As in "password manager": the word only says what another thing is for.
  about_passwords: >-
    \b(?:pass(?:word|phrase|code)|pin|login)[ -](?:manager|field|input|box|form|page|screen|reset|polic|rule|hash|strength|hint|length|column|store|service|generat|expir|complex|valid|check|rotat|histor|stdin|flow|link|test|pad|endpoint|button|module|storage|requirement|authentication|timeout)[a-z]{0,8}|(?:密[码碼]|口令|登录)(?:管理|字段|输入框|框|强度|策略|规则|重置|找回|长度|复杂度|学|哈希|校验|错误|过期|页|接口|模块|失败|态|相关|红包)|\bpassword(?-i:[A-Z][a-z]{2,20})|(?:流量|财富|芬奇)密码|[部专热入出]门|门[店户槛]|锁[定文]|(?:分布式|乐观|悲观|死)锁
  value: '(?<!\d[ -])(?<![\w#*])[#*]?\d{1,24}(?:[ -]\d{1,24}){1,12}#?(?![\w%@-]|\.\d)|[!#-&*+\-.0-9?-Z^_a-z~]{3,400}'
  quote: '["''`“”‘’「」『』【】《》]'
  gap: '[\s:]{0,3}<quote>?$'
  ends: '<quote>?\s{0,3}(?:$|[,;)。\n]|[.!?](?!\S)|<chinese_goes_on>|(?<=\s)-|[—(/]|\b(?:for|when|whenever|on|to|and|in|at|if|so|but|from|with|every|each|unless|now|as|while|before|after|because|until|by|then|last|this|today|again|going|always|please|there|here|which|followed|plus|all|no)\b)'
  chinese_goes_on: '(?!<names_a_tool>)[\u4e00-\u9fff]'
  names_a_tool: '[里中内做来算哈存管生格编字变命文位个天次传读注或的库包]|加[密盐]|工具|环境|配置|保[存管]|进行|以上|方式|组件|用户|账号|函数|命令|插件|模块|协议|算法|服务|这个(?:库|工具)'
  of_what: '(?:\s(?:for|of|on|to|at|in|we use|i use)(?:\s[\w.''-]{1,30}){1,5}?)?'
  is: '(?:,?\s(?:which |it |that )?(?:is|are|was|remains|stays|(?:will|should|must) be|(?:has |was |is |got )?(?:been )?(?:changed|set|reset|rotated) to)(?:\s(?:now|always|still|just|simply))?|''s\s|<quote>?\s{0,3}(?:[:=>]|->|=>|→|—))'
  zh_is: '(?:\s?(?:以后|今后|现在|已经|统一|一律|一直|默认|固定|始终|永远|全部|[还都就也均已请先我])){0,3}\s?(?:[是为為係用填写输设:=]|使用|填写|输入|[改换设][成为]|设置[成为]|重置[成为])?了?'
  # What is typed, and more widely what a value may follow.
  typed: '\b(?:with|using|type|enter|try|give|give it|put in|punch in|key in|say|takes|wants)|[输輸敲按填]入?|[a-z\d]\s/|(?:admin|root)[/:]'
  link: '<typed>|\b(?:is|are|it\S?s\b|was|stays|remains|use|and|now|always|still|just|word|then|on|by|(?:chang|set|reset|rotat|updat|switch).{1,60} to)|[,:=(→—]|\s-|[\u4e00-\u9fff]|<password>|\bpass'
  unit: '\s?(?:(?:digit|char|bit|byte|iteration|round|attempt|second|minute|hour|day|word|entr|row|user|dollar|euro|yuan|error|response|status|token|request|item|line|record|step|point|mile)[a-z]{0,6}\b|(?:times|secs?|ms|mins?|px|[kmg]i?b|usd|eur|rpm|km)\b|[室号位次个秒分天年月元块万条字轮张行米厘端]|会议室|房间|小时|毫秒|错误|状态)'
  measure: '(?:\b(?:port|iso|iec|rfc|nist|sp|fips|http|status|error|v|year|in|since|until|least|most|than|over|under|above|below|max|min|rsa|aes|sha|cve|room|floor|suite|cost|factor|n|ext|extension|call|zip|postal|postcode|seed|exit|chmod|returns?|(?:account|currency|country|area|product|item|cost|response|course|hs|billing|reason)(?= code))\b(?: code)?(?: is)?|\b(?:limit|timeout|ttl|length|size|budget|age|iterations|expiry|lifetime)\b[a-z _]{0,24}|(?:分机|电话|端口|超过|至少|最多|[少多大小低高]于|迭代|上限|返回|错误码|状态码|科目|邮编|[宽高长]度|[宽高]|超时|有效期|权限|房间)[\u4e00-\u9fff]{0,4}|<example>|[$€£¥]|@\S{1,60}:)\W{0,2}$'
  labelled: '(?:<public>|<hashed>|(?:gpg|pgp|public) key)(?<!session.id)(?<!my.id)(?<!app.id)(?<!appid)(?<!pin)s?\d{0,3}(?:(?:\W{1,4}(?:is|to|at|of|as|id|number|value)){0,2}|(?<=\bid)<of_what> is|\s?(?:(?![码碼令钥])[\u4e00-\u9fff]){1,6})[^\w\u4e00-\u9fff]{0,4}$|@$|<example>'
  hash_label: '<hashed>.{0,50}$|<labelled>'
  user_label: '(?:\b(?:as|user|username|account|to|into|on|via|through)|账号|帐号|用户名?|管理员|工号|登[录陆入])[是用]?\W{0,3}$'
  example: '(?:such as|e\.g\.|\blike|(?:never|not|n.t) (?:use|accept|allow)|reject|不要用|不能用|[别不]用|禁止使?用?|比如|例如)\W{0,3}$'
  iban_country: 'A[DETLZ]|B[AEGHR]|C[HRYZ]|D[EKO]|E[EGS]|F[IOR]|G[BEILRT]|H[RU]|I[ELST]|JO|K[WZ]|L[BITUV]|M[CDEKRTU]|N[LO]|P[KLST]|QA|R[OS]|S[AEIKM]|T[NR]|UA'
  hump: '(?-i:(?<=[a-z])(?=[A-Z]))'
  # Names with digits that are no secret: algorithms, encodings, products with a short version, and amounts.
  term: '(?:(?<![a-z\d])|<hump>)(?:(?:<algorithm>|<standard>|<product>)(?!\d)){1,3}(?:[a-z]{1,8}\d?)?(?![a-z\d])|(?<![a-z\d])[a-z]{2,12}v\d(?![a-z\d])|(?<![a-z\d])(?:<amount>|[ikal]\d{1,2}[nsy]|[ilakxqhs]\d{1,2}|e2e|[bp]2[bcp]|x86_64)(?![a-z\d])'
  algorithm: '(?:sha|shake|aes|rsa|[hrep]s|ecdsa|ecdh|nistp|p|secp|prime|blake2?[bs]?|ripemd|keccak|dsa|a)(?:128|160|192|224|256|384|512|521|1024|2048|3072|4096)|(?:ed|x|curve|cv)(?:25519|448)|poly1305|x509|(?:office|microsoft|m)365'
  standard: '(?:iso|iec|rfc|fips|cve|cwe|pep|gb|gbk|cp|es|erc|ecma|ieee|fy|ubuntu|windows|resnet|cuda|rtx)\d{2,5}'
  product: '(?:argon|pbkdf|base|sha|md|crc|chacha|salsa|utf|mb|u?int|float|oauth|auth|fido|pkcs|tlsv?|ssl|http|ipv|wpa|saml|soc|sm|python|py|java|jdk|node|php|vue|es|net|win|windows|ubuntu|centos|arm|amd|ec|route|log|neo|boto|urllib|sqlite|psycopg|jinja|postgres|mysql|yubikey|openssh|openssl|iphone|ipad|pixel|android|ios|macos|wifi|web|gpt|llama|qwen|rc|alpha|beta|top|level|tier|step|phase|last|line|day|week|fy|v)\d{1,2}'
  amount: '\d{1,6}(?:password|fa|bits?|bytes?|[kmgt]i?b|ms|secs?|mins?|hours?|days?|px|dpi|st|nd|rd|th|q[1-4]|[smhdkbox])'
# The first kind with a pattern that is found in a value is its kind. A value of none is judged by its words, as
# `prose`, `joined` (prose run together), a `tag` (prose and a digit), a rare `word` or `name`, or `coined` (long and rare).
spellings:
  usual_number:
    year: '^20[2-3]\d$'
    size: '^(?:128|256|512|1024|2048|3072|4096|8192|16384|32768|65536|3600|86400|\d{1,3}0{4,}|[1-9]\d?00+|[45]0\d)$'
    zeros: '^[0 ]+$'
  short_number:
    digits: '^[#*]?\d{3}#?$'
  reference:
    date: '^20[2-3]\d-?[01]\d-?[0-3]\d(?:[T ]\d\d|$)'
    version_or_address: '^[vV^~]?\d{1,3}(?:\.\d{1,5}){1,3}(?:[-.+][a-z\d.]{1,12})?$'
    variable: '^[A-Z]+(?:_[A-Z]+\d{0,2})+$|^(?i:os|process|env|secrets|config|settings|self)\.'
    placeholder: '(?i:^your[_-]|^[\w-]*[x*]{4}|^\W+$|redacted|placeholder)'
    name_of_a_secret: '^(?:PASSWORD|PASS|SECRET|TOKEN)(?:@[A-Z]+)?$'
    wechat_app_id: '^wx[\da-f]{16}$'
    option: '^--[a-z-]+$'
    hash_prefix: '^\$\w{1,8}\$(?:\d\d\$)?$'
    file_or_host: '\.(?:env|txt|json|ya?ml|toml|ini|conf|pem|key|pub|crt|md|py|[jt]sx?|sh|kdbx|xlsx?|docx?|pdf|csv|html|png|jpg|sql|xml|log|zip|gz|parquet|jks|p12|com|cn|net|org|io|internal|local)$'
    public_id: '^(?:price|prod|cus|sub|acct|plan|pk|org|proj|asst|ou|oc|cli|i|sg|vpc|subnet|ami|vol|snap)[_-](?:live_|test_)?[A-Za-z\d]{14,32}$'
    key_id_or_address: '^0x(?:[\dA-F]{8,16}|[\dA-Fa-f]{40})$'
    digest: '.@[\da-f]{40}$|^(?i:sha)\d{3}-|.@v?\d{1,2}(?:\.\d+)+$|.@v\d$'
    standard_or_ticket: '^[A-Z]{2,6}-\d{1,5}(?:-\d{1,5}[A-Z]?)?$'
    colour_or_issue: '^#(?:[\dA-Fa-f]{6}|\d{4,5})$'
  number:
    digits: '^[#*]?\d(?:[ -]?\d){2,5}#?$'
  long_number:
    digits: '^[#*]?\d[\d -]*#?$|^\d{3}\.\d{3}\.\d{3}'
  commit:
    hex: '^(?!abc|.*123)[\da-f]{7,12}$|^[\da-f]{40}$'
  long_hex:
    hex: '^(?:0x)?[\da-fA-F]{20,}$'
  hex:
    hex: '^[\da-f]{13,}$'
    uuid: '^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$'
# Like `spellings`, for what is left of a value without its terms.
disguises:
  dressed:
    every_class: '^(?=.*[A-Za-z])(?=.*\d).*(?:[!#$%^&*]|@(?!v?\d{1,2}(?:\.|$)))'
    symbol_inside: '[A-Za-z]{2}[!#$%^*]+[A-Za-z]{2}'
    name_and_number: '^[A-Z][a-z]{3,}_?(?!20[2-3]\d)\d{4,}$|^(?:[A-Z][a-z]{2,}[-+.~]){2,}\d+$|[a-z]{3}(?:123|888|666|520)\d{0,3}$'
    product_key: '^(?=.*\d)(?=.*[A-Z])(?:[A-Z\d]{5}(?:-[A-Z\d]{5}){3,5}|[A-Z\d]{4}(?:-(?=\d{0,3}[A-Z])[A-Z\d]{4}){3,7})$'
  tag:
    project: '^[A-Z]{2,4}\d{2,5}$|^\d{3}-\d\d[A-Z]$'
  serial:
    capitals_and_digits: '^(?=.*\d{3})(?=.*[A-Z]\d|.*\d[A-Z]|.*\d{4})[A-Z\d-]{6,}$|^[a-z]{1,2}\d{6,}[a-z]?$'
  mixed:
    digits_inside: '[A-Za-z]\d+[A-Za-z]|\d[A-Za-z]+\d|^\d+[A-Za-z]{3}'
    many_digits: '[A-Za-z]\d{3}|\d{3}[A-Za-z]'
    capital_and_digits: '^[A-Z][A-Za-z_.+~-]*[a-z][_.+~-]?\d{2,}$'
    symbol: '\w[!$&@][A-Za-z\d]'
    no_vowel: '(?i:^[b-df-hj-np-tv-xz]{6,}$)'
places:
  by_looks_alone:
    kinds: [random, dressed]
    unless: '<labelled>'
  bare_hex:
    kinds: [long_hex]
    after: '(?!.{0,40}<hashed>)'
    unless: '(?:<public>|<hashed>)(?<!appid).{0,60}$|@$'
  hex_near_a_credential:
    kinds: [long_hex, hex, commit]
    near: [password, key, opening]
    after: '(?!.{0,12}(?:commit|提交|版本))'
    unless: '<hash_label>|\b(?:in|at|since|after|before|from)\s$'
  odd_near_a_credential:
    kinds: [mixed, serial]
    near: [password, key, pin]
    unless: '<labelled>'
  odd_near_a_login:
    kinds: [mixed]
    near: [opening, account]
    unless: '<labelled>|<user_label>'
  number_near_a_lock:
    kinds: [number, long_number]
    near: [password, pin, opening]
    after: '(?!<unit>)'
    unless: '<measure>|<labelled>|(?<!\S)-[a-z]\s$'
  short_number_told:
    kinds: [short_number]
    near: [password, pin]
    before: '(?:<link>|<pin>)<gap>'
    after: '(?!<unit>)<ends>'
    unless: '<measure>|<labelled>'
  number_typed:
    kinds: [number, long_number]
    near: [account, key]
    before: '(?:<typed>|用|(?:\b(?:code|pass)|<key>)<of_what>(?:<is>)?|(?:[码碼]|<key>)<zh_is>)<gap>'
    after: '(?!<unit>)'
    unless: '<measure>|<labelled>|(?:代码|tokens)\W{0,3}$'
  document_number:
    kinds: [long_number, serial]
    near: [document]
    after: '(?!<unit>)'
    unless: '<measure>|\baws\b|(?:\b(?:order|po|invoice|ticket|centre|center|version|build|tracking|account id|flight|sku|code|swift|bic)(?: number)?(?: is)?|单号|成本中心|(?<!档案)编[号码]|代码|税号|联行号)[是填写用]?\W{0,3}$'
  named_as_a_password:
    kinds: &any_value [random, dressed, mixed, serial, hex, long_hex, commit, tag, joined, coined, word, name, weak, number, long_number, usual_number]
    near: [password, pin]
    before: '(?:<password>|(?-i:PIN)(?: ?码| code)?)(?:<of_what><is>|<zh_is>)<gap>'
    after: '(?!<unit>)<ends>'
  given_as_a_word:
    kinds: [prose, name, word]
    near: [password]
    before: '\bis (?:just |simply )?the word <quote>?$'
  # "The key for the server is": the label belongs to the server and not to the value.
  named_past_a_label:
    kinds: [random, dressed, mixed, hex, long_hex, number, long_number]
    near: [key, opening, pin]
    before: '(?:<key>|<opening>|<pin>|\bcode)\s(?:for|on|to)\s(?:[\w.''-]{1,30}\s){1,4}is<gap>'
    after: '(?!<unit>)<ends>'
  number_keyed_in:
    kinds: [number, long_number]
    before: '(?:\b(?:punch(?: in)?|key in|press|tap in)|[就要先再]按|[输輸敲]入?(?:\s?[\u4e00-\u9fff]{1,3}加)?)<gap>'
    after: '(?!<unit>)<ends>'
  word_after_a_user:
    kinds: [coined, word, weak, tag]
    near: [account]
    before: '(?:\bas \S{1,30} with|(?:root|admin)\s?[\u4e00-\u9fff]{0,3}[设改][成为]|\b(?:root|admin)\s?/)<gap>'
    after: '<ends>'
    unless: '(?:never|not) use \w{1,20}/$'
  after_a_user:
    kinds: [mixed]
    before: '[a-z\d]\s/\s$'
    after: '<ends>'
  named_as_a_key:
    kinds: [random, dressed, mixed, serial, hex, long_hex, commit, coined]
    near: [key]
    before: '<key>(?<![a-z]s)(?:<of_what><is>|<zh_is>)<gap>'
    after: '<ends>'
    unless: '(?:public|gpg|pgp|idempotency|primary|foreign|cache|sort|partition|config|translation|i18n|project|issue|jira|flag|object)[ _-]?key(?: is)?\W{0,3}$'
  assigned:
    kinds: *any_value
    near: [password, key, account, opening]
    before: '(?:(?:(?<![a-z])pass|secret(?:_?key)?|token|(?:api|access|private|app|master)[_-]?key|_auth)<quote>?\s?[:=>]\s?|(?<!\S)--?[a-z-]{0,20}(?:password|passwd|passphrase|pass|passin|passout|pwd|token|secret|api-?key|auth)[ =](?:pass:)?|(?-i:\bAUTH) |(?:[,;]|\band|\bmy|\bthe) pass |\b(?:pass|secret) is |\b(?:with|using|use) (?:the )?secret )<quote>?$'
    after: '<ends>|<quote>|<|\s'
  called_a_password_afterwards:
    kinds: *any_value
    near: [password, pin, opening]
    before: '(?:^|\b(?:use|using|enter|type|with|try|put|set|that|remember|for|forget)\s|[,:\u4e00-\u9fff]\s?)<quote>?$'
    after: '<quote>?,?\s?(?:(?:(?:as|for|is|that.s) (?:the|my|our|a|its) (?:[\w-]{1,20} ){0,3}|(?:这个|这串|作为|当作?|做|[就这]?是)[\w\u4e00-\u9fff]{0,8}?)(?:<password>|pin)|is what (?:unlocks|opens)|unlocks)'
  word_told_near_a_password:
    kinds: [coined, word, weak, tag]
    near: [password]
    before: '(?:<link>)<gap>'
    after: '<ends>'
    unless: '<labelled>|(?:[在到进给从找问]|\b(?:by|on)|用户名|账号)\W{0,2}$'
  name_told_near_a_password:
    kinds: [name]
    near: [password, opening]
    before: '(?:\b(?:type|enter|say|try|it\S?s\b|it is|answer(?: with)?)|\banswer\b.{0,40}\bis|<password>.{0,40}:|<password>[\u4e00-\u9fff]{0,8},|<password><of_what><is>.{1,40},|\s/|[输填]|答案是)<gap>'
    after: '<ends>'
  word_typed_to_get_in:
    kinds: [coined, word, weak, serial, tag, commit]
    near: [opening]
    before: '(?:<typed>|\b(?:is|are|it\S?s\b|and|key|always)|[:是])<gap>'
    after: '<ends>'
    unless: '<labelled>|(?:(?:never|not) use \w{1,20}/|\buser(?:name)? is|用户名是|账号是)\W{0,2}$'
  coined_near_a_login:
    kinds: [coined]
    near: [password, opening]
    after: '<ends>|\s(?:is|gets|works|opens|unlocks)\b'
    unless: '<labelled>|<user_label>'
  coined_and_typed:
    kinds: [coined, serial]
    near: [account, key, pin]
    before: '(?:<typed>|\b(?:one|it) is|\bit\S?s\b)<gap>'
    after: '<ends>'
# The group `value`, or else the whole match, `looks` as stated. To save time, a shape is tried only on a text that has
# one of its `triggers` and that many `digits`.
shapes:
  vendor_token:
    triggers: [_, '-', ., akia, asia, aiza, ltai, akid, eyj, atatt, dapi, aklt]
    digits: 1
    looks: odd
    pattern: >-
      (?<![a-z0-9])(?:(?:[sr]k|whsec|gh[pousr]|github_pat|npm|hf|gsk|r8|pplx|xai|shp(?:at|ss|ca|pa)|do[por]_v1|lin_api|ntn|secret|sbp|dckr_pat|glpat|glrt|gldt|xox[a-z]|xapp|pypi|sq0[a-z]{3}|key|tvly|figd|pat|pmak|sntrys|nvapi)[_-]|(?:sg|hv[sb]|ya29|dp\.[a-z]{2})\.|(?-i:A[KS]IA|AIza|LTAI|AKID|AKLT|eyJ|ATATT|dapi|SEC))(?P<value>[\w.+-]{12,200})
  key_block:
    triggers: [private key, 'ssh-', age-secret]
    pattern: '(?-i:(?:BEGIN|END) [A-Z ]{0,20}PRIVATE KEY)|ssh-(?:rsa|ed25519) aaaa|age-secret-key-1\w'
  password_in_address:
    triggers: ['@']
    looks: literal
    pattern: '(?://[\w.%-]{0,60}|(?<![\w/.:-])[a-z][\w.-]{0,60}):(?P<value>[^\s/:]{3,80})@(?!sha\d|v?\d{1,3}(?:\.\d{1,3}){0,2}(?![.\d])|latest)[\w(]'
  password_option:
    triggers: [' -']
    near: [command]
    looks: unusual
    pattern: '<command>(?:(?!\s(?:and|then|&&)\s)[^\n]){0,120}?\s-[pawck]\s?<quote>?(?![-<]|\d{4,5}\b)(?P<value>[!#-&(-+\--:<-_a-~]{3,200})'
  user_and_password:
    triggers: [-u, -a, sqlplus, pdp, ssh-keygen]
    looks: unusual
    pattern: '(?:(?<![!-~])(?:-u|-a|--user|--auth)[ =]?<quote>?(?P<user>[a-z][\w.@-]{0,60})[:,%](?!(?P=user)\b)|\s-u ?\w{1,30} -p ?(?![-<]|\d{2,5}\b)|(?:sqlplus|expdp|impdp)\s\w{1,30}/|ssh-keygen[^\n]{0,100}?\s(?-i:-[NP])\s<quote>?)(?P<value>[!#-&(-+\--:<-_a-~]{3,200})'
  piped_password:
    triggers: ['|']
    looks: unusual
    pattern: '(?:echo|printf)\s(?:-n\s)?<quote>?(?P<value>[!#-&(-+\--_a-{]{3,200})<quote>?\s?\|[^\n]{0,60}(?:sudo -S|passw|passphrase|login)'
  quoted_password:
    near: [password, opening]
    looks: literal
    pattern: '(?:<password>(?:<of_what><is>|[^\n]{0,30}?[\u4e00-\u9fff]是|<zh_is>)|\b(?:unlock|decrypt|unzip)\b[^\n]{0,40}\s(?:with|using))\s?["''“‘「『](?![\s,.])(?P<value>[^"''”’」』\n]{2,80})["''”’」』](?!\s?(?:字段|按钮|提示|field|button|label|in (?:the )?logs?))'
  passphrase:
    near: [password, opening]
    looks: rare_words
    pattern: '(?:<password>(?:<of_what><is>|<zh_is>)|:|\bit\S?s\b|\btype|\benter|\bwith|\busing)\s?(?:my |the )?(?=(?-i:(?P<value>[A-Za-z][a-z]{1,11}(?: [a-z]{2,12}){1,3}|[A-Z][a-z]{1,11}(?: [A-Z][a-z]{1,11}){2,3}))\b)'
  password_in_chinese:
    near: [password]
    unless: '(?:流量|财富|成功)密码.{0,3}$'
    pattern: '(?:<password>(?:统一|一律|都|就|固定){0,2}(?:[是:]\s?|\s|设置?[成为]\s?(?=[\u4e00-\u9fff]{2,12}\d{4}))|答案[是填写]\s?|密保.{0,12}[答填]\s)(?![^,。;\s]{0,12}(?:[的不要必须否禁密都别]|敏感|隐私|信息|数据|随机|明文|什么|多少|为了|用来|由|从|在|重点|底线|红线|空|区分|一律|统一|以后))(?P<value>[\u4e00-\u9fff][\u4e00-\u9fffa-z\d]{1,15})(?=$|[,。;.!]|\s[^a-z\d])'
  spelt_out_code:
    near: [password, pin, document]
    pattern: '(?:\b(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b[ ,-]{0,2}){4,20}|(?!二[零〇]二.年)[零〇一二三四五六七八九幺]{4,20}(?!年)|[四六八468]个[\d零一六八九](?![\d\u4e00-\u9fff])'
  recovery_phrase:
    near: [phrase]
    looks: rare_words
    pattern: '(?<![a-z])(?=(?P<value>[a-z]{3,8}(?:[ ,、]{1,2}[a-z]{3,8}\b){8}))'
  recovery_phrase_in_chinese:
    near: [phrase]
    pattern: '(?:[\u4e00-\u9fff]{1,2}[ 、]){9}'
  grouped_key:
    near: [password, key]
    pattern: '(?<![\w-])(?:\d{4,6}(?:[ -]\d{4,6}){2,7}|(?-i:(?=[A-Z ]{0,18}\d)(?:[A-Z\d]{4,5} ){3,9}[A-Z\d]{2,5})|(?:[b-df-hj-np-tv-z]{4}|[a-z]{4}(?= [b-df-hj-np-tv-z]{4}))(?: [a-z]{4}){3})(?![\w-])'
  card_number:
    digits: 13
    looks: card
    pattern: '(?<![\w.-])(?P<value>[2-5]\d{12,15}|6\d{15,18}|[2-6]\d{3}(?:[ .-]\d{3,6}){2,4})(?![\w-])'
    unless: '(?:order|tracking|invoice|imei|isbn|barcode|serial|单号|订单|快递|编码|编号|条码)[^\d]{0,12}$'
  identity_number:
    digits: 6
    pattern: >-
      (?<![\w-])(?:[1-8]\d{5}[ -]?(?:19|20)\d\d[ -]?(?:0[1-9]|1[0-2])[0-3]\d[ -]?\d{3}[\dx]|[1-8]\d{7}(?:0[1-9]|1[0-2])[0-3]\d{4}|\d{3}[ -]\d\d[ -]\d{4}|\d{3}\.\d{3}\.\d{3}-\d\d|(?-i:[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|[A-Z]{5}\d{4}[A-Z]|[A-Z]{1,2}\d{6}\([\dA]\)|<iban_country>\d\d ?[A-Z\d]{4} ?\d{4}(?: ?[A-Z\d]{3,4}){1,6}))(?![\w-])
# The words that rules about credentials are written in. Their inflections count too. A word that is not here is rare,
# and so may be a password: concrete nouns are left out on purpose.
ordinary: >-
  a about above absent accept access accident account accurate across act action activate active actual add address
  advice aes after afterwards again against age ahead alert algorithm all allow almost alone along alphanumeric already
  also although always among an and android another ansible answer any anybody anyone anything anywhere api apollo app
  appear apply appropriate approve archive are area aren argon argument around as ascii ask assume asterisk at attach
  attempt audit auth authenticate author authy auto autocomplete autofill automatic available avoid away aws azure back
  backend background backup bad badge bank banner base bash basic bastion batch bcrypt be bean because become been
  before begin behind belong below best better between beyond big bill binary biometric birthday bitwarden blank block
  board body bool boot bot both bottom box branch break bring broken browser bug build bullet business but button by
  bytes cache call camel camera can cannot capital captcha card care careful case catch cause central cert certificate
  change channel character chat check checkout chmod choice choose chosen chrome ci class clean clear cleartext cli
  click client clipboard clock close cloud cloudflare cluster code colleague column come command comment commit common
  company compare complete complex complexity compliant component computer confidential config configmap confirm
  confluence connect console constant contain container content context control cookie copy corporate correct cost count
  cover create credential creds critical cron crypto csrf curl current custom customer cypress daily dashboard dashlane
  data database date day debug decide decrypt default define delete demo depend deploy describe design desk desktop
  detail dev develop device dialog diceware didn diff different digit direct directory disk display django do doc docker
  document does doesn domain don done doppler dot dotenv dotfile down download draft drive drop due dummy duo duplicate
  during each early easy edit editor eight either else elsewhere email employee empty encrypt end endpoint engineer
  english enough enter enterprise entra entropy entry env environment equal error escalate especially etc even event
  ever every everybody everyone everything everywhere exact example excel except exist expect expire expiry explain
  explicit export extension external extra face faceid factor fail fake faker false fast feature fetch few field file
  fill final find fine fingerprint finish firefox firewall first five fix fixture flag flaky flow folder follow for
  forbidden force forever forget forgot forgotten form format forward four free fresh friday from front frontend full
  function further future gateway gcloud gcp general generate generator generic get getpass git github gitignore gitlab
  gitleaks give given global gmail gnupg go goes good google gopass gpg grafana grant grep group guard guess guide had
  half hand handle handler happen hard hardcode hardware has hash hashicorp have head header held helm help helpdesk
  helper her here heroku hex hidden hide high him hint his history hmac hold home hook host hostname hour how however hr
  http https human hundred i icloud id idea identical identity if ignore image immediate import important in include
  incorrect index infisical info infra initial inject inline input insecure inside install instant instead int integrate
  internal internet into invalid investigate invite iphone irrelevant is isn issue it item its java javascript jenkins
  jira job join json jumpserver just jwt kafka kebab keep keepass keepassxc keeper kept kerberos key keyboard keychain
  keycloak keygen keyring keystore kind kms know known kubectl kubernetes label language laptop large last lastpass late
  later latest layer ldap lead leak least leave left legacy length less let letter level library libsodium licence
  license like limit line link linux list live lived load local localhost localstorage lock lockout log logic login
  logout long longer look lost loud low lowercase mac machine made mail main make manage manager mandatory manual many
  mark markdown mask match max maximum may maybe md mean meet member memory mention menu merge message meter method mfa
  microsoft middleware might migrate mine minimum minute miss mkdir mobile mock mode model module moment monday money
  mongo monitor month more most mount move much multi must my myself mysql nacos name namespace native near necessary
  need neither netrc network never new next nginx night nil nine ninety no nobody node noise none nor nordpass normal
  not note notebook nothing notice notify notion now nowhere npm null number numeric oa oauth object obsolete obvious of
  off offer office official offline often oidc ok okay okta old on once one online only onto opaque open openssh openssl
  operator ops option optional or order org original other otherwise otp our ours out outlook output outside over own
  pack package pad page pair panel paper param parameter part party pass passbolt passcode passkey passlib passphrase
  passwd password past paste path pattern pay pdf people per period permanent person personal pgp pgpass phone phrase
  pick pin pip pipe pipeline place placeholder plain plaintext plan platform playwright please plugin point policies
  policy port portal post postman prefer prefix present press pretty previous primary print privacy private problem
  process prod product profile program project prompt proper protect protection protocol proton provide proxy public
  pull purpose push put pwd pwgen pytest python quarter query question queue quick quiet quite quote random rather raw
  reach react read readme readonly ready real reason receive recent reception record recover recovery redis refer
  refresh refuse regenerate register regular reject release remain remember remind remote remove render renew repeat
  replace reply repo report repository request require reset resource respond response rest restart restore result retry
  return reuse reveal review revoke right risk role room rotate route router rsa rsync rule run runtime safari safe said
  salt same saml sample sandbox save say scan schedule schema scheme scope screen screenshot script scrypt sdk search
  second secret section secure see seen select self send sense sensitive sent sentence separate server service session
  set setting setup seven several sha shall share she shell shift ship short shorter should shouldn show shown side sign
  signature signup silent simple since single site six sixteen size skip slack slow small sms snake snippet so software
  some somebody someone something sometimes somewhere soon sops sort source space speak special specific spell
  spreadsheet sql sqlite ssh ssl sso staff stage stale standard star start state static status stay stderr stdin stdout
  step stick still stolen stop storage store str straight strength strict string strip strong stuff style subject submit
  such sudo suggest suite supply support sure swagger switch symbol sync system systemd table tag tailscale take taken
  talk target task team tell temp template temporary ten tenant term terminal terraform test text than thank that the
  their them then there therefore these they thing think third thirty this those though three through throw throwaway
  ticket time timeout timestamp title tls to today together toggle token told tomorrow too tool top topic totp touch
  touchid track transfer translate treat true trufflehog trust try turn twelve twenty twice two type typescript typo
  ubuntu undefined under underneath underscore understand unicode unique unit unknown unless unlock unsafe unset until
  unzip up update upload upper uppercase upstairs urandom urgent url use user username usual uuid valid validate value
  var variable vault vaultwarden verbatim vercel verify version very via view virtual visible visitor vpn wait wallet
  want warn was watch way we weak web webauthn webhook website week weekend well wget what whatever when whenever where
  wherever whether which whichever while whiteboard who whole whose why wide wifi wiki will window wireguard wireless
  wise with within without won word work workflow workspace would wrap write written wrong yaml year yes yesterday yet
  you your yours yourself yubikey zero zip zxcvbn
