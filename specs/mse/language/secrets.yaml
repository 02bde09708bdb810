# How a secret shows in a text. docs/secrets.md gives the method.
#
# `words` and `pieces` are used in patterns as <name>. A word matches whole, with or without a plural s, and its space
# may be written as - or _ or left out. Patterns ignore case, except inside (?-i:...). Keep every repeat bounded.
#
# A sign holds when its `pattern` matches, the group `value` (or else the whole match) `looks` as stated, and a word
# that it `needs` is near. `unless` is a pattern for what stands just before the value and explains it. A pattern is
# compiled only for a text that holds one of its `needs`, and with `digits`, at least that many digits.
version: 1
words:
  password: [password, passwd, passphrase, pass phrase, passcode, pwd, pw, p/w, pword, passw0rd, pasword, passwrd, passord, pssword, pswd, passwort, pass word, unlock phrase, secret code, 密马, 蜜码, 解锁短语, network key, magic word, memorable word, mima, kouling, psk, pre shared key, wifi key, wi-fi key, code word,
    safe word, security answer, secret answer, secret word, maiden name, community string, storepass, keypass, 密保问题的答案, 密码, 密碼, 口令, 暗号, 暗语, 密保答案, 密保]
  key: [key, apikey, token, secret, credential, cred, cookie, session id, sid, auth, authorization, salt, pepper, totp seed, otp seed, 2fa seed, pat, dsn,
    licence, license, webhook, signature, hmac, totp, otp, 2fa, mfa, authenticator, recovery, backup code, miyao, ak, sk, 密钥, 秘钥, 私钥, 密匙, 金钥, 金鑰, 令牌,
    凭证, 凭据, 授权码, 激活码, 恢复代码, 注册码, 许可证, 鉴权, 签名, 恢复码, 备用码, 提取码, 访问码, 邀请码, 安全码, 盐值, 加盐]
  login: [log in, log into, logging in, log on, sign in, sign into, signing in, authenticate, authenticating, unlock, decrypt,
    encrypt, unzip, keychain, keystore, bastion, username, user, account, admin, root, sudo, ssh, vpn, wifi, wi-fi, pass, code, connect, 登录, 登陆, 登入, 登, 账号, 帐号, 账户,
    用户名, 解锁, 解压, 解密, 加密, 认证, 连接, 无线, 输入, 管理员]
  signing_in: [wifi is, wifi at, wifi for, log in, log into, logging in, log on, sign in, sign into, signing in, get into, sudo, keychain, unlock, decrypt, htpasswd, net use, asks, prompts, prompted, locked, protected, ssid, 无线, 锁, 开机, 解锁, 解压, cred, credential, 登录, 登陆, 登入, 登]
  service: [api, header, endpoint, gateway, sdk, client, request, call, calling, upload, 接口, 请求, 调用, 网关]
  pin: [pin, puk, combo, cvv, cvv2, cvc, cvc2, cid, security code, access code, door code, gate code, alarm code, entry code, lock code, unlock code,
    safe code, verification code, backup code, recovery code, one time code, auth code, 2fa code, keypad, lockbox, combination, otp,
    安全码, 验证码, 校验码, 门禁, 门锁, 保险柜, 保险箱, 恢复码, 备用码, 取件码, 提取码, 动态码, 背面, 后三位]
  # A number anywhere near one of these is what it names.
  code: [cvv, cvc, puk, pin code, pin number, security code, access code, door code, gate code, alarm code, entry code, lock code,
    unlock code, safe code, backup code, recovery code, tablet code, phone code, iphone code, ipad code, laptop code, screen code,
    garage code, locker code, building code, office code, voicemail code, sim code, disarm, keypad, lockbox, padlock, screen lock,
    lock screen, bike lock, 2fa backup, mfa backup, 锁屏, 开机码, 解锁码, 门禁, 门锁, 保险柜, 保险箱, 安全码, 恢复码, 备用码, 取款码, 支付码, 开门]
  document: [card, visa, mastercard, amex, account, acct, iban, routing, sort code, bsb, ssn, sin, tin, itin, nino, social security, my social, social is,
    social insurance, national insurance, national id, identity, my id, id number, id no, tax id, tax number, tax file, taxpayer, passport,
    licence, license, aadhaar, pan, nric, hkid, cpf, dni, nhs, tfn, nif, nie, codice fiscale, ein, green card, alien number, curp, bsn, personnummer, 身份号, medicare, my phone, my mobile, my cell, my number, bank, wire, checking, savings, 银行, 转账, 打款, 汇款, 收款, 卡, 账号, 帐号, 账户, 帐户,
    身份证, 身分證, 证件, 护照, 通行证, 驾照, 驾驶证, 社保, 医保, 公积金, 居住证, 台胞证, 我的手机, 我手机, 我的电话]
  phrase: [seed, recovery phrase, recovery word, backup phrase, secret phrase, mnemonic, wallet, metamask, trezor, ledger, 助记词, 恢复短语, 钱包]
  command: [mysql, mysqldump, mysqladmin, mariadb, mongo, mongosh, mongodump, mongorestore, sshpass, redis-cli, login, sqlcmd, bcp,
    7z, 7za, zip, unzip, rar, unrar, ldapsearch, ldapmodify, ipmitool, mosquitto_pub, mosquitto_sub, cqlsh, smbclient, plink]
  # What says that a run of hex digits is public, and what says it of any value.
  hashed: [commit, sha, sha1, sha256, sha512, sha-1, sha-256, sha-512, md5, hash, digest, checksum, integrity, fingerprint, thumbprint,
    revision, rev, changeset, baseline, cherry-pick, revert, rebase, bisect, pin, pinned, key id, public key, gpg, pgp, etag, 提交, 哈希,
    散列, 摘要, 校验值, 校验和, 指纹, 基线, 回滚, 回退, 公钥]
  public: [tag, branch, version, release, build, snapshot, image, migration, ticket, issue, pr, kid, project id, tenant, tenant id, client id,
    app id, account id, zone id, trace id, request id, folder id, sheet id, uuid, guid, namespace, model, sku, order, colour, color, bucket,
    cluster, host, server, table, column, named, called, sheet, spreadsheet, doc, folder, calendar, network, ssid, 税号, 信用代码, id, appid, instance, serial, serial number, tracking, video, channel, centre, center, invoice, random seed,
    实例, 序列号, 设备, 快递, 运单, 成本中心, prefix, format, like, 版本, 分支, 标签, 镜像, 工单, 单号, 编号, 型号, 格式, 前缀, 命名]
  # What follows "password" in a sentence that is only about passwords.
  ordinary: [a, an, the, this, that, these, those, it, its, my, our, your, their, his, her, i, we, you, they, one, each, every, any, all, some, no,
    not, never, always, only, also, ever, still, just, even, too, very, again, first, last, once, twice, here, there, now, later, yourself, myself,
    alone, anywhere, elsewhere, instead, either, neither, both, which, who, what, when, whenever, where, while, if, unless, until, and, or, but,
    nor, so, as, at, by, for, from, in, into, of, off, on, onto, out, over, per, to, up, via, with, within, without, after, before, under, above,
    below, between, through, during, inside, outside, across, against, than, like, is, are, was, be, been, has, have, had, do, does, must, should,
    can, cannot, may, might, will, would, need, go, goes, stay, live, come, get, contain, appear, expire, belong, match, fail, leak, change, reset, set,
    unset, sent, kept, read, shown, hidden, known, unknown, given, taken, written, stolen, lost, forgotten, chosen, held, left, put, wrong, right,
    correct, incorrect, invalid, valid, weak, strong, long, short, longer, shorter, empty, blank, 'null', none, nil, 'true', 'false', yes, absent, present,
    same, different, new, old, unique, random, secure, insecure, safe, unsafe, private, public, sensitive, confidential, secret, mandatory,
    optional, necessary, fine, ok, okay, enough, due, stale, simple, complex, common, default, temporary, plain, plaintext, cleartext, text, string, str,
    bytes, int, bool, manager, field, input, box, form, page, screen, dialog, prompt, hash, policy, policies, rule, file, store, vault, keychain,
    keyring, env, environment, variable, var, config, length, strength, complexity, expiry, history, hint, check, login, auth, flow, link, email, entry,
    column, value, parameter, param, argument, option, flag, header, stdin, generator, protection, recovery, reuse, storage, error, message, attempt, grant,
    helper, module, library, service, endpoint, test, fixture, logic, code, data, name, type, label, meter, toggle, placeholder, dummy, example,
    user, username, account, token, key, password, cookie, credential, pass, asterisk, star, support, salt, update, sync, template, list, handler, scheme,
    bcrypt, scrypt, argon, md, sha, aes, rsa, hmac, jwt, oauth, sso, ldap, saml, kms, tls, ssl, https, http, ssh, gpg, otp, totp, mfa, api, url, git, github,
    gitlab, ci, log, json, yaml, excel, word, pdf, wiki, slack, bitwarden, lastpass, keepass, keepassxc, dashlane, doppler, sops, dotenv, nacos, apollo,
    aws, azure, docker, kubernetes, jenkins, okta, hr, oa, vpn, wifi, pin, id, hex, ascii, unicode,
    alphanumeric, numeric, lowercase, uppercase, case, single, use, time, lived, write, opaque, hard, easy, bad, good, keeper]
pieces:
  value: '(?P<value>[!#-&(-+\--:<-_a-~]{3,200})'
  token: '(?<![!#-&*+\--:=?-Z\\^_a-z|~])(?![\da-f]{7,64}[.:]?(?![!#-&*+\--:=?-Z\\^_a-z|~]))(?P<value>[!#-&*+\--:=?-Z\\^_a-z|~]{6,400})'
  quote: '["''`“”‘’「」『』【】《》]'
  ends: '(?=<quote>?\s{0,3}(?:$|[,;)。\n]|[.!](?!\S)|[\u4e00-\u9fff]|(?<=\s)-|[—(]|\b(?:for|when|whenever|on|to|and|in|at|if|so|but|from|with|every|unless|now|as|while|before|after|because|until|by)\b))'
  of_what: '(?:\s(?:for|of|on|to|at|we use|i use)(?:\s[\w.''-]{1,30}){1,5}?)?'
  is: '(?:,?\s(?:which |it |that )?(?:is|are|was|remains|stays|(?:will|should|must) be|(?:has |was |is )?(?:been )?(?:changed|set|reset) to|to)(?:\s(?:now|always|still|just|simply))?[\s:]{1,3}|''s\s|\s{0,3}(?:[:=]|->|=>|→|—)\s{0,3})'
  zh_is: '(?:\s?(?:以后|今后|现在|已经|统一|一律|一直|默认|固定|始终|永远|全部|还是|[都就也均已请先])){0,3}\s?(?:[是为用填写输:=]|使用|填写|输入|[改换设][成为]|设置[成为]|重置[成为])了?[\s:]{0,3}'
  digits: '(?<![\w.#:/-])(?P<value>\d(?:[ -]?\d){2,24})(?![\w%:/-]|[.,]\d)'
  no_unit: '(?!\s?(?:digit|char|bit|byte|iteration|round|time|attempt|sec|ms\b|min|hour|day|px|word|entr|row|user|dollar|euro|usd|eur|yuan|error|response|status|[室号位次个秒分天年月元万条字轮张]|小时))'
  measure: '(?:\b(?:port|iso|iec|rfc|nist|sp|fips|http|status|error|version|v|year|in|since|until|least|most|than|over|under|above|below|max|min|of|rsa|aes|sha|cve|room|floor|limit|cost|factor|n|ext|extension|call|zip|zip code|postcode|seed)|<example>|分机|电话|[$€£¥#]|端口|超过|至少|最多|[少多大小低高]于|迭代|上限|返回|错误码|状态码|科目)\W{0,2}$'
  labelled: '(?:<public>|<hashed>)(?<!session.id)(?<!my.id)(?:\W{1,4}(?:is|to|at|of|with|id|number|value))?\W{0,4}$|(?:<public>(?<![a-z])|<hashed>)\s?[\u4e00-\u9fff]{1,5}\W{0,3}$|@$|<example>'
  iban_country: 'A[DETLZ]|B[AEGHR]|C[HRYZ]|D[EKO]|E[EGS]|F[IOR]|G[BEILRT]|H[RU]|I[ELST]|JO|K[WZ]|L[BITUV]|M[CDEKRTU]|N[LO]|P[KLST]|QA|R[OS]|S[AEIKM]|T[NR]|UA'
  example: '(?:such as|e\.g\.|\blike|(?:never|not|n.t) (?:use|accept|allow)|reject|不要用|不能用|别用|禁止使?用?|比如|例如)\W{0,3}$'
  hump: '(?-i:(?<=[a-z])(?=[A-Z]))'
  # Names with digits that are no secret: algorithms, encodings, products with a short version, and amounts.
  term: '(?:(?<![a-z\d])|<hump>)(?:(?:<algorithm>|<standard>|<product>)(?!\d)){1,3}(?:[a-z]{1,8}\d?)?(?![a-z\d])|(?<![a-z\d])[a-z]{2,12}v\d(?![a-z\d])|(?<![a-z\d])<amount>(?![a-z\d])'
  algorithm: '(?:sha|shake|aes|rsa|[hrep]s|ecdsa|ecdh|nistp|p|secp|prime|blake2?[bs]?|ripemd|keccak|dsa|a)(?:128|160|192|224|256|384|512|521|1024|2048|3072|4096)|(?:ed|x|curve|cv)(?:25519|448)|poly1305|x509|(?:office|microsoft|m)365'
  standard: '(?:iso|iec|rfc|fips|cve|cwe|pep|gb|gbk|cp|es|erc|ecma|ieee|fy)\d{2,5}'
  product: '(?:argon|pbkdf|base|sha|md|crc|chacha|salsa|utf|mb|u?int|float|oauth|auth|fido|pkcs|tlsv?|ssl|http|ipv|wpa|saml|soc|sm|python|py|java|jdk|node|php|vue|es|net|win|windows|ubuntu|centos|arm|amd|ec|route|log|neo|boto|urllib|sqlite|psycopg|jinja|postgres|mysql|yubikey|openssh|openssl|iphone|ipad|pixel|android|ios|macos|wifi|web|gpt|llama|qwen|rc|alpha|beta|top|level|tier|step|phase|last|line|day|week|fy|v|(?<![a-z])[ilakxqh])\d{1,2}'
  amount: '\d{1,6}(?:password|fa|bits?|bytes?|[kmgt]i?b|ms|secs?|mins?|hours?|days?|px|dpi|st|nd|rd|th|q[1-4]|[smhdk])'
# How a value may be spelt. A value is of a kind when any pattern of that kind is found in it. Case counts here.
spellings:
  reference:
    variable: '^(?:\$[{(]|\$[A-Z_]+\d?$|\$[a-z_]+$|%\w+%|[A-Z]+(?:_[A-Z]+\d{0,2})+$)'
    expression: '\w\($|\w\(\)|^(?i:os|process|env|secrets|config|settings|self)\.'
    placeholder: '(?i:^[<{\[]|^your[_-]|^[\w-]*[x*]{4}|^\W+$|redacted|placeholder)'
    file: '^(?:\.{1,2}[/a-z]|~/)|\.(?:env|txt|json|ya?ml|toml|ini|conf|pem|key|pub|md|py|[jt]s|sh|kdbx|xlsx?|docx?|pdf|csv)$'
    public_id: '^(?:price|prod|cus|sub|acct|plan|pk|org|proj|asst|ou|oc|cli|i|sg|vpc|subnet|ami|vol|snap)[_-](?:live_|test_)?[A-Za-z\d]{14,32}$'
    key_id_or_address: '^0x(?:[\dA-F]{8,16}|[\dA-Fa-f]{40})$'
    digest: '/[\w.-]+@[\da-f]{7,40}$|^(?i:sha)\d{3}[-:]'
    standard_or_ticket: '^[A-Z]{2,6}-\d{1,5}(?:-\d{1,5}[A-Z]?)?$'
  label:
    colour: '^#[\dA-Fa-f]{6,8}$'
    project: '^[A-Z]{2,5}\d{2,5}$'
  inflected:
    ending: '[a-z]{2}(?:ed|ing|(?<!i)ly|[as]ily|[ai]ble|[st]ion|ment|less|[ae]nce|ity|ive|ous|ure|[ao]ry|ical)s?$'
  numbered:
    name_then_digit: '^[A-Za-z][\w@-]{3,}\d\w?$'
  decorated:
    symbol_inside: '[A-Za-z\d]{2}[!#$%^&*]+[A-Za-z\d!]{2}|\w[!$][A-Za-z\d]'
    symbol_at_the_end: '[A-Za-z][^.]*\d[!#$*@]+$'
    at_sign: '[A-Za-z]@\d{3,}(?![.\d])|^[A-Z][A-Za-z]*@[A-Za-z\d]+[!#$*]*$|\d@[A-Za-z]+\d*$|[a-z]@\d+[A-Z]+$'
    digit_for_a_letter: '[A-Z][a-z]?\d[a-z]{2,}[-_][a-z]{3}'
    words_and_a_number: '^[A-Z][a-z]+(?:[-_.+~][A-Za-z]{2,})*[-_.+~]\d{2,}$'
  unpronounceable:
    digits: '^\d{8,}'
    consonants: '(?i:[b-df-hj-np-tv-xz]{7})'
  unlike_a_name:
    symbol: '[!#$%^&*@]'
    word_and_number: '[A-Z][a-z]+[-_.]?\d{3}|[A-Za-z](?:123|888|666)|^\d{4,}[A-Za-z]+$|^[A-Za-z]{8,}\d{2,}$'
    alternating: '[a-z]\d+[A-Za-z]+\d+[A-Za-z]'
  only_a_password:
    every_class: '^(?=.*[a-z])(?=.*\d).*(?:[!#$%^&*]|@(?!v?\d+(?:\.|$))|@\d{3,8}\b)'
    name_and_number: '^[A-Z][a-z]{3,}_?(?!20[2-3]\d)\d{4,}$|^(?:[A-Z][a-z]{2,}[-+.~]){2,}\d+$|[a-z]{4}(?:123|888|666)\d{0,3}$'
  usual_number:
    year: '^20[2-3]\d$'
    size: '^(?:1024|2048|3072|4096|8192|16384|32768|65536|3600|86400|\d{1,3}0{4,})$'
  no_identifier:
    date: '^\D*20\d\d[-.]?[01]\d[-.]?[0-3]\d$'
    address_or_version: '^\D*\d{1,3}(?:\.\d{1,3}){2,3}$'
    amount_or_size: '^\D*\d{1,3}0{4,}$|\dx\d'
signs:
  vendor_token:
    needs_text: [_, '-', ., akia, asia, aiza, ltai, akid, eyj, atatt, dapi, aklt]
    looks: mixed
    pattern: >-
      (?<![a-z0-9])(?:(?:[sr]k|whsec|gh[pousr]|github_pat|npm|hf|gsk|r8|pplx|xai|shp(?:at|ss|ca|pa)|do[por]_v1|lin_api|ntn|secret|sbp|dckr_pat|glpat|glrt|gldt|xox[a-z]|xapp|pypi|sq0[a-z]{3}|key|tvly|figd|pat|pmak|sntrys|nvapi)[_-]|(?:sg|hv[sb]|ya29|dp\.[a-z]{2})\.|(?-i:A[KS]IA|AIza|LTAI|AKID|AKLT|eyJ|ATATT|dapi))(?P<value>[\w.+/-]{12,200})
  key_block:
    needs_text: [private key, 'ssh-', age-secret]
    looks: anything
    pattern: '(?-i:(?:BEGIN|END) [A-Z ]{0,20}PRIVATE KEY)|ssh-(?:rsa|ed25519) aaaa|age-secret-key-1\w'
  password_in_address:
    needs_text: ['@']
    looks: literal
    pattern: '(?://[\w.%-]{0,60}|(?<![\w/.:-])[a-z][\w.-]{0,60}):(?P<value>[^\s/:]{3,80})@(?!sha\d|v?\d{1,3}(?:\.\d{1,3}){0,2}(?![.\d])|latest)[\w(]'
  assignment:
    needs_text: ['=', ':']
    looks: word
    pattern: '(?:pass(?:w(?:or)?d|phrase|code)|(?<![a-z])(?:pass|pwd?)|secret(?:_?key)?|token|(?:api|access|private|app|master|account|license|encryption|signing)[ _-]?key|_auth)<quote>?\s?[:=]\s?<quote>?<value><ends>'
  element:
    needs_text: [</]
    looks: word
    pattern: '(?:<password>|secret|token|key)>(?P<value>[^<\s]{4,200})</'
  network_key:
    needs_text: [ssid, wifi, wi-fi, wpa]
    looks: word
    pattern: '(?:ssid|wi-?fi|wpa)[^\n]{0,60}?\bkey(?:<is>|\s)<quote>?<value><ends>'
  long_option:
    needs_text: [pass, token, secret, key, pwd, auth, identified]
    looks: word
    pattern: '(?:(?<!\S)--?[a-z-]{0,20}(?:password|passwd|passphrase|pass|passin|passout|pwd|token|secret|api-?key|auth)[ =](?:pass:)?|\b(?:requirepass|masterauth|identified by)\s)<quote>?(?![-<])<value>'
  short_option:
    needs: [command]
    looks: word
    pattern: '<command>(?:(?!\s(?:and|then|&&)\s)[^\n]){0,120}?\s-[paw]\s?<quote>?(?![-<]|\d{4,5}\b)<value>'
  key_option:
    needs_text: [openssl, ssh-keygen, snmp]
    looks: literal
    pattern: '(?:openssl enc[^\n]{0,100}?\s-k|ssh-keygen[^\n]{0,100}?\s(?-i:-[NP])|snmp[^\n]{0,100}?\s-[cax])\s<quote>?(?!-)<value>'
  opened_with:
    needs_text: [decrypt, unlock, unzip, log in, login, sign in, authenticate, prompts, asks]
    looks: joined_words
    pattern: '(?:decrypt|unlock|unzip|log ?in|sign in|authenticate|prompts|asks)[^\n]{0,50}?\s(?:with|using|is|is always|enter|type)\s<quote>?<value><ends>'
  user_and_password_option:
    needs_text: [-u, -a, sqlplus, pdp]
    looks: word
    pattern: '(?:(?<![!-~])(?:-u|-a|--user|--auth)[ =]?<quote>?(?P<user>[a-z][\w.@-]{0,60})[:,%](?!(?P=user)\b)|(?:sqlplus|expdp|impdp)\s\w{1,30}/)<value>'
  piped_password:
    needs_text: ['|']
    looks: word
    pattern: '(?:echo|printf)\s(?:-n\s)?<quote>?<value><quote>?\s?\|[^\n]{0,60}(?:sudo -S|passw|passphrase|login)'
  password_is:
    needs: [password, login]
    looks: word
    pattern: '(?:<password>(?<![a-z]s)|(?:[,;]|\band|\bmy|\bthe) pass\b)<of_what>(?:<is>|\s\((?=\S{4,40}\))|,\s(?=\S{4,40},\s(?!and|or)\w{1,20}\s))<quote>?<value><ends>'
  password_is_in_chinese:
    needs: [password]
    looks: word
    pattern: '<password>(?:<zh_is>|[\u4e00-\u9fff]{1,8}[是:]\s?|(?<=[\u4e00-\u9fff])[\s(]{0,2})<quote>?<value>(?![!-~]*\s?(?:[里中内做来算加哈存管生格编字变命文位个天次]|工具|环境|配置|保[存管]|进行|传|读|注入|或|以上|方式|的))'
  with_password:
    needs: [password, login]
    looks: word
    pattern: '(?:\b(?:with|using|use|enter|type|and|try|give|supply|pass)\s(?:(?:the|my|our)\s(?:[\w-]{1,20}\s){0,2})?|[,/(]\s?|\buser(?:name)?\s\S{1,40}\s)(?:<password>|pass)(?<![^s]s)\s<quote>?<value><ends>'
  as_the_password:
    needs: [password]
    looks: word
    pattern: '(?:\b(?:use|using|enter|type|with|try|put|set)\s|[用以把填拿]\s?|输入\s?)<quote>?<value><quote>?\s?(?:(?:as|for) (?:the|my|our|a|its) (?:[\w-]{1,20} ){0,3}|(?:这个|这串|作为|当作?|做)[\w\u4e00-\u9fff]{0,6}?)<password>(?=\s{0,3}(?:$|[,.;。!]|(?:for|when|on|to|in|of|and)\b|登|连|解|打开))'
  is_the_password:
    needs: [password]
    looks: word
    pattern: '(?:^|[,:]\s?|that\s|remember\s|记住\s?)<quote>?<value><quote>?\s?(?:is (?:the|my|our) (?:[\w-]{1,20} ){0,3}|就?是[\w\u4e00-\u9fff]{0,8}?)<password>(?=\s{0,3}(?:$|[,.;。!]|(?:for|on|to|of)\b))'
  password_told_later:
    needs: [password]
    looks: coined
    pattern: '<password>(?<![a-z]s)[^\n]{0,80}?(?:\b(?:it.?s|is|type|enter)(?:\s(?:now|always|still|just))?|[:=])\s<quote>?(?=[!-~]{10})<value><ends>'
  number_to_sign_in:
    needs: [signing_in]
    digits: 6
    looks: code
    pattern: '(?:\b(?:with|using|enter|type)|输入?)\s?(?P<value>\d{6,12})(?![\w%:/-]|[.,]\d)<no_unit>'
  keyboard_run:
    needs: [password, signing_in]
    looks: anything
    pattern: '(?<![a-z])(?:qwerty|qazwsx|asdfgh|zxcvbn|letmein|changeme|changeit|opensesame|iloveyou|woaini)'
    unless: '<example>'
  password_in_pinyin:
    needs: [password, signing_in]
    looks: anything
    pattern: '(?<=[\u4e00-\u9fff/ ])(?-i:(?=[a-z]{8})(?=[a-z]{0,20}(?:zh|x[iu]|q[iu]|ao|uo|iu|[ao]ng(?!e)))(?:(?:[zcs]h|[b-df-hj-np-tw-z])(?:[iu]?[ao]ng|[ei]ng|iao|[iu]?an|u?ai|[eiu]n|[eu]i|[au]o|[oi]u|[iu][ae]|[aeiou])){3,12})(?=\s?(?:$|[,。;\u4e00-\u9fff]))'
    unless: '(?:账号|帐号|用户名?)[是用:\s]{0,2}$|<labelled>'
  sharing_code:
    needs_text: [提取码, 访问码]
    looks: anything
    pattern: '(?:提取码|访问码)(?:<zh_is>|\s?)(?P<value>[a-z\d]{4,12})(?!\w)'
  product_key:
    digits: 3
    looks: anything
    pattern: '(?<![\w-])(?-i:(?=[A-Z-]{0,12}\d)(?=[\d-]{0,12}[A-Z])(?:[A-Z\d]{5}(?:-[A-Z\d]{5}){3,5}|[A-Z\d]{4}(?:-(?=\d{0,3}[A-Z])[A-Z\d]{4}){3,7}))(?![\w-])'
    unless: '<labelled>'
  number_near_code:
    needs: [code, password]
    digits: 4
    looks: code
    pattern: '(?<![\w./=-])(?<!\w:)(?P<value>\d{4,12}|\d(?:[ -]\d){3,9}|\d{3}[ -]\d{3})(?![\w%:/-]|[.,]\d)<no_unit>'
    unless: '<measure>|<labelled>|(?<!\S)-[a-z]\s$'
  security_answer:
    needs_text: [security question, secret question, recovery question, 密保, 安全问题]
    looks: word
    pattern: '(?:question|密保|安全问题)[^\n]{0,60}?(?:\b(?:is|answer|with)\s|[:是填答]\s?)<quote>?(?P<value>[!#-&*-+\--:<-_a-~]{3,60}|[\u4e00-\u9fff]{2,12}(?<!的))<ends>'
  spelt_out_code:
    needs: [password, pin, code, document]
    looks: anything
    pattern: '(?:\b(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b[ ,-]{0,2}){4,20}|(?!二[零〇]二.年)[零〇一二三四五六七八九幺]{4,20}(?!年)'
  quoted_password:
    needs: [password]
    looks: literal
    pattern: '<password>(?<![a-z]s)(?:<of_what><is>|[^\n]{0,30}?[\u4e00-\u9fff]是|<zh_is>|\s?)["''“‘「『](?![\s,.])(?P<value>[^"''”’」』\n]{4,80})["''”’」』](?!\s?(?:字段|按钮|提示|field|button|label|in (?:the )?logs?))'
  passphrase_of_words:
    needs: [password]
    looks: words
    pattern: '<password>(?<![a-z]s)(?:<of_what><is>|<zh_is>|\s)(?P<value>[a-z]{3,12}(?: [a-z]{2,12}){2,3})\b'
  password_in_chinese_words:
    needs: [password]
    looks: anything
    pattern: '<password>(?<!流量密码|财富密码|成功密码)(?:统一|一律|都|就|固定){0,2}(?:是|:|设置?[成为](?=[\s\u4e00-\u9fff]{2,12}\d{4}))\s?(?![^,。;\s]{0,12}(?:[的不要必须否禁密]|敏感|隐私|信息|数据|随机|明文|什么|多少|为了|用来|由|从|在|重点|底线|红线|空))(?P<value>[\u4e00-\u9fff][\u4e00-\u9fffa-z\d]{3,15})(?=$|[,。;.!\s])'
  recovery_phrase:
    needs: [phrase]
    looks: words
    pattern: '(?<![a-z])(?=(?P<value>[a-z]{3,8}(?:[ ,、]{1,2}[a-z]{3,8}\b){8}))'
  recovery_phrase_in_chinese:
    needs: [phrase]
    looks: anything
    pattern: '(?:[\u4e00-\u9fff]{1,2}[ 、]){9}'
  grouped_password:
    needs: [password, key]
    looks: anything
    pattern: '(?<![\w-])(?:(?=[a-z-]{0,24}\d)(?=[\d-]{0,24}[a-z])[a-z\d]{4,6}(?:-[a-z\d]{4,6}){3,7}(?-i:(?<=[A-Z\d]))|\d{4,6}(?:[ -]\d{4,6}){2,7}|(?-i:(?=[A-Z ]{0,18}\d)(?:[A-Z\d]{4,5} ){3,9}[A-Z\d]{2,5})|(?:(?:\d[a-z]){2}|(?:[a-z]\d){2})-[a-z\d]{4}|(?:[b-df-hj-np-tv-z]{4}|[a-z]{4}(?= [b-df-hj-np-tv-z]{4}))(?: [a-z]{4}){3})(?![\w-])'
  login_pair:
    needs: [login, password, key]
    needs_text: [/, ':']
    looks: word
    pattern: '(?:(?:log(?:ging)? ?[io]n|sign(?:ing)? in|authenticate|credentials?|creds|登[录陆]|账号密码|帐号密码)[^\n/]{0,40}?)(?<![\w/.-])(?:admin|administrator|root|sa|guest|test|demo|postgres|deploy|user)\s?[/:]\s?(?P<value>[^\s/,;。\u4e00-\u9fff]{4,60})<ends>'
  value_near_password:
    needs: [password]
    looks: odd
    pattern: '<token>'
    unless: '<labelled>'
  value_near_key:
    needs: [key]
    looks: odd
    pattern: '<token>'
    unless: '<labelled>'
  key_is:
    needs: [key]
    looks: opaque
    pattern: '<key>(?<![a-z]s)(?:<of_what><is>|<zh_is>|[ ]?)<quote>?<value>'
    unless: '(?:public|gpg|pgp|idempotency|primary|foreign|cache|sort|partition|config|translation|i18n|project|issue|design)[ _-]?\w{3,5}\W{0,3}(?:is\W{1,2})?$'
  secret_is:
    needs_text: [secret, token, key, 密钥, 秘钥, 令牌, 授权码]
    looks: coined
    pattern: '(?:(?:secret|token|(?:api|access|licen[cs]e|encryption|signing|master) key)<of_what><is>|(?:with|using|use) (?:the |my |our )?(?:\w{1,20} )?(?:secret|token|api key)\s|(?:[密秘]钥|令牌|授权码)(?:是|为|:|\s)\s?|授权码<zh_is>)<quote>?<value><ends>'
  short_hex_password:
    needs: [password]
    digits: 2
    looks: mixed
    pattern: '(?<![\w-])(?P<value>[\da-f]{7,12})(?![\w-])'
    unless: '<hashed>.{0,50}$|<labelled>|\b(?:in|at|since|after|before|from)\s$'
  value_near_login:
    needs: [login]
    looks: password
    pattern: '<token>'
    unless: '<labelled>'
  value_near_signing_in:
    needs: [signing_in]
    looks: odd
    pattern: '<token>'
    unless: '<labelled>|(?:\b(?:as|user|username|account|to|into|on|via|through)|账号|帐号|用户名|工号|登[录陆入])\W{0,3}$'
  number_near_password:
    needs: [password]
    digits: 4
    looks: code
    pattern: '<password>[^\d\n]{0,40}?(?<![a-z.#_-])(?<![^码令d]:)(?P<value>\d{4,20})(?![\w%-]|[.,]\d)<no_unit>'
    unless: '<measure>|<labelled>'
  number_before_password:
    needs: [password, pin]
    digits: 4
    looks: code
    pattern: '<digits>\s?(?:(?:as|for|is) (?:the|my|our) (?:[\w-]{1,20} ){0,3}|(?:这个|作为|当|是)[\u4e00-\u9fff]{0,6}?)(?:<password>|<pin>)'
    unless: '<measure>'
  pin:
    needs: [pin]
    digits: 3
    looks: code
    pattern: '<pin>(?<![a-z]s)(?:\s(?:code|number))?(?:<of_what><is>|[\u4e00-\u9fff]{0,8}?<zh_is>|\s?[\u4e00-\u9fff]{0,8}\s?|\s(?:with|using|code)\s)<quote>?[#*]?(?P<value>\d(?:[ -]?\d){2,15})(?![\w%]|[.,]\d)<no_unit>'
    unless: '(?-i:[Pp]in)\s(?:\S{1,30}\s){0,4}(?:to|at)\s$|<measure>'
  code_that_opens:
    needs_text: [lock, door, gate, alarm, safe, voicemail, garage, building, 门, 锁, 箱, 刷卡]
    digits: 3
    looks: code
    pattern: '(?:lock(?:er|box)?\b|\b(?:door|gate|alarm|safe|voicemail|garage|building)\b|(?<![部专热入])门|锁(?!定)|(?<!邮)箱|刷卡)[^\d\n]{0,40}(?:code|\bis|with|punch in|press|dial|enter|输入?|[用按是]|密码)\s?[#*]?(?P<value>\d(?:[ -]?\d){3,9}|(?:(?<=lock is )|(?<=码 )|(?<=码)|(?<=码是 )|(?<=[码,]是)|(?<=,是 ))\d{3})(?![\w%]|[.,]\d)<no_unit>'
  document_number:
    needs: [document]
    digits: 6
    looks: identifier
    pattern: '<document>[^\d\n]{0,40}?(?<![\w.-])(?P<value>[a-z]{0,5}[ -]?\d(?:[ .-]?[\da-z](?![a-z]{3})){5,30})(?!\w)<no_unit>'
    unless: '<measure>|\baws\b|(?:\b(?:order|po|invoice|ticket|centre|center|version|build|tracking|account id)(?: number)?|单号|成本中心|电话)\W{0,3}$'
  number_before_document:
    needs: [document]
    digits: 9
    looks: identifier
    pattern: '<digits>\s?(?:(?:as|is) (?:the|my|our) (?:[\w-]{1,20} ){0,2}|(?:这[个张]|作为|是)[\u4e00-\u9fff]{0,6}?)<document>'
  card_number:
    digits: 13
    looks: card
    pattern: '(?<![\w.-])(?P<value>[2-5]\d{12,15}|6\d{15,18}|[2-6]\d{3}(?:[ .-]\d{3,6}){2,4})(?![\w-])'
    unless: '(?:order|tracking|invoice|imei|isbn|barcode|serial|单号|订单|快递|编码|编号|条码)[^\d]{0,12}$'
  identity_number:
    digits: 6
    looks: anything
    pattern: >-
      (?<![\w-])(?:[1-8]\d{5}[ -]?(?:19|20)\d\d[ -]?(?:0[1-9]|1[0-2])[0-3]\d[ -]?\d{3}[\dx]|[1-8]\d{7}(?:0[1-9]|1[0-2])[0-3]\d{4}|\d{3}[ -]\d\d[ -]\d{4}|\d{3}\.\d{3}\.\d{3}-\d\d|(?-i:[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]|[A-Z]{5}\d{4}[A-Z]|[A-Z]{1,2}\d{6}\([\dA]\)|<iban_country>\d\d ?[A-Z\d]{4} ?\d{4}(?: ?[A-Z\d]{3,4}){1,6}))(?![\w-])
  hex_near_key:
    needs: [password, key]
    digits: 2
    looks: mixed
    pattern: '(?<![\w-])(?P<value>[\da-f]{13,128}|[a-f]{2,5}123\d{0,4})(?![\w-])'
    unless: '<hashed>.{0,50}$|<labelled>'
  hex_for_a_service:
    needs: [service, login]
    digits: 6
    looks: mixed
    pattern: '(?<![\w-])(?P<value>[\da-f]{20,128})(?![\w-])'
    unless: '<hashed>.{0,50}$|<labelled>'
  bare_hex:
    digits: 10
    looks: mixed
    pattern: '(?<![\w-])(?![\da-f]{40}\b)(?:0x(?=\w{64}))?(?P<value>[\da-f]{28,128})(?![\w-])(?!.{0,40}<hashed>)'
    unless: '(?:<public>|<hashed>|\bid\b).{0,60}$|@$'
  bare_value:
    looks: random
    pattern: '<token>'
    unless: '<labelled>'
