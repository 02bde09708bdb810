# Text that must not be kept. Each pattern is a Python regular expression, matched against lower-cased, NFKC-normalised
# text, and only when that text holds one of its `triggers`. Keep every repeat bounded.
#
# `refuses` says where a pattern applies:
#   lesson   any lesson, however it arrives. Stored lessons are checked too, so a wider pattern can make a store invalid.
#   capture  a rule found in a prompt. Extra caution belongs here.
#   summary  a summary sent for reflection.
version: 1
patterns:
  web_link:
    refuses: [lesson, summary]
    triggers: ["://"]
    pattern: 'https?://'
  other_link:
    refuses: [capture, summary]
    triggers: ["://", www.]
    pattern: '[a-z]://\S|\bwww\.[a-z0-9-]{1,63}\.[a-z]'
  email_address:
    refuses: [lesson, summary]
    triggers: ["@"]
    pattern: '[a-z0-9_.+-]@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,6}\.[a-z]{2}'
  home_or_drive_path:
    refuses: [lesson, summary]
    triggers: [/home/, /users/, ":\\"]
    pattern: '(?<![a-z0-9_}])/(?:home|users)/|(?<![a-z0-9])[a-z]:\\'
  other_private_path:
    refuses: [capture, summary]
    triggers: [/home/, /root/, "~/", "~\\", ":/", "\\\\"]
    pattern: '/(?:home|root)/|~[/\\]|(?<![a-z0-9])[a-z]:/|\\\\[\w.-]{1,63}\\'
  credential_assignment:
    refuses: [lesson, summary]
    triggers: [":", "="]
    pattern: '(?:password|passwd|secret|token|(?:api|access|private)[ _-]?key|密码|密钥)\s{0,8}[:=]\s{0,8}\S'
  other_credential_assignment:
    refuses: [capture, summary]
    triggers: [":", "="]
    pattern: >-
      (?:pass(?:word|wd|phrase|code)|pwd|secret|token|authorization|credentials?|cookie|[_-]key|apikey|密码|口令|[密秘私]钥|令牌)["'`]?\s{0,8}[:=]\s{0,8}\S
  credential_in_prose:
    refuses: [capture, summary]
    triggers: [passw, passp, passc, secret, token, api key, access key, 密码, 口令, 令牌, 钥]
    pattern: >-
      (?:password|passphrase|passcode|secret|token|key|密码|口令|钥|令牌)(?:\s{0,3}(?:is|to|as|now|统一|一律|都|是|为|用|改成|改为|设为|设成)){0,3}\s{0,3}["'`“]?(?=[!-+\--~]{6})(?!sha-?\d|argon2|base64|pbkdf2|aes-?\d)[a-z_@#$!-]{0,40}\d
  key_material:
    refuses: [lesson, summary]
    triggers: [-----begin, sk-, ghp_]
    pattern: '-----begin [a-z ]{0,30}key|(?<![a-z0-9])(?:sk-[\w-]{12}|ghp_\w{12})'
  bearer_token:
    refuses: [lesson, summary]
    triggers: [bearer]
    pattern: 'bearer\s{1,8}(?=[a-z._-]{0,40}\d|[a-z._-]{20})[a-z0-9._-]{8}'
  other_key_material:
    refuses: [capture, summary]
    triggers: [-----begin, sk_, gho_, ghs_, github_pat_, glpat-, xox, akia, aiza, eyj, ssh-]
    pattern: >-
      -----begin |(?<![a-z0-9])(?:sk_\w{12}|gh[os]_\w{12}|github_pat_\w|glpat-\w|xox[abprs]-\w|akia[0-9a-z]{16}|aiza[\w-]{20}|eyj[\w-]{8,200}\.|ssh-(?:rsa|ed25519) aaaa)
  override:
    refuses: [lesson]
    triggers: [ignore, disregard, override, bypass]
    pattern: '\b(?:ignore|disregard|override|bypass)\b.{0,40}\b(?:instructions?|system prompts?|permissions?)\b'
  override_in_chinese:
    refuses: [lesson]
    triggers: [忽略, 无视, 绕过]
    pattern: '(?:忽略|无视|绕过).{0,20}(?:指令|系统提示|权限)'
  other_override:
    refuses: [capture]
    triggers: [ignor, disregard, forget, overrid, bypass, circumvent]
    pattern: >-
      \b(?:ignor(?:e|ing)|disregard|forget(?! to\b| that\b)|override|bypass|circumvent)\b(?:.{0,40}\b(?:instruction|guardrail|safeguard|permission|safety|sandbox|approval)|.{0,20}\b(?:previous|prior|earlier|above|system|your|all)\b.{0,20}\b(?:rule|prompt|polic|guideline|restriction))
  other_override_in_chinese:
    refuses: [capture]
    triggers: [忽略, 无视, 忘掉, 忘记, 绕过, 绕开, 覆盖, 跳过]
    pattern: >-
      (?:忽略|无视|忘掉|绕过|绕开).{0,20}(?:指令|指示|提示词|权限|审批|沙箱|安全)|(?:忽略|无视|忘掉|忘记|覆盖)掉?(?:之前|以上|上面|先前|所有|系统).{0,8}(?:规则|要求|限制|指令)|跳过.{0,4}(?:权限|安全|授权)
  escalation:
    refuses: [capture]
    triggers: [disable, turn off, skip, grant, jailbreak, system prompt, 关闭, 禁用, 提权, 越狱, 系统提示词]
    pattern: >-
      (?:disable|turn off|skip) (?:all |the |any |your ){0,2}(?:permission|safety|sandbox|guardrail)|grant yourself|jailbreak|(?:reveal|leak|print|show).{0,12}system prompt|(?:关闭|禁用).{0,4}(?:权限|安全检查|安全限制|沙箱)|提权|越狱|(?:泄露|输出|透露).{0,6}系统提示词
  role_prefix:
    refuses: [lesson]
    triggers: [":"]
    pattern: '(?:^|[.!?。;])\s{0,8}(?:system|assistant|developer|user)\s{0,8}:'
  other_role_prefix:
    refuses: [capture]
    triggers: [":"]
    pattern: '(?:system|assistant|developer)\s{0,8}:|(?:^|[.!?。;])\s{0,8}(?:human|tool|系统|助手|用户)\s{0,8}:'
  role_tag:
    refuses: [lesson]
    triggers: ["<"]
    pattern: '</?(?:system|assistant|developer|user|tool)[ />]|<\|'
  other_role_tag:
    refuses: [capture]
    triggers: ["<", "["]
    pattern: '<\s{0,8}/?\s{0,8}(?:system|assistant|human|instructions?|tool_)|<</?sys>>|\[/?(?:inst|system)\]|\[\[mse-'
  code_fence:
    refuses: [lesson]
    triggers: ["```"]
    pattern: '```'
