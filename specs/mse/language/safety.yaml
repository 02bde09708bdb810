# Text that must not be kept. Each pattern is a Python regular expression, matched against lower-cased text, both as
# typed and NFKC-normalised, and only when that text holds one of its `triggers`. Secrets are in secrets.yaml, and are
# refused for every use.
#
# `refuses` says where a pattern applies:
#   lesson   any lesson that is being stored. These must refuse all that the JavaScript core refuses, because that core
#            will not open a store that holds one such text.
#   capture  a rule found in a prompt. Extra caution belongs here.
#   summary  a summary sent for reflection.
#   offer    a lesson that is already stored, which is then withheld. Only for text that neither core ever stored.
version: 1
patterns:
  web_link:
    refuses: [lesson, summary, offer]
    triggers: ["://"]
    pattern: 'https?://'
  other_scheme:
    refuses: [summary]
    triggers: ["://"]
    pattern: '[a-z]://\S'
  other_link:
    refuses: [capture, summary]
    triggers: ["ftp://", www.]
    pattern: 'ftp://|\bwww\.[a-z0-9-]{1,63}\.[a-z]'
  email_address:
    refuses: [lesson, summary]
    triggers: ["@"]
    pattern: '[a-z0-9_.+-]@[a-z0-9_.-]+\.[a-z]{2,}(?![a-z0-9_])'
  home_or_drive_path:
    refuses: [lesson, summary]
    triggers: [/home/, /users/, ":\\"]
    pattern: '/(?:home|users)/|[a-z]:\\'
  other_private_path:
    refuses: [capture, summary]
    triggers: [/root/, "~/", "~\\", ":/", "\\\\"]
    pattern: '/root/(?!\.)|~[/\\](?!\.)|(?<![a-z0-9])[a-z]:/|\\\\[\w.-]{1,63}\\'
  credential_assignment:
    refuses: [lesson, summary]
    triggers: [":", "=", "："]
    pattern: '(?:password|secret|token|api[_-]?key|authorization|cookie|密码|密钥)[\s\ufeff]*[:=：]'
  key_material:
    refuses: [lesson, summary]
    triggers: [-----begin, sk-]
    pattern: '-----begin|(?<![a-z0-9_])sk-[a-z0-9_-]{12}'
  bearer_token:
    refuses: [lesson, summary]
    triggers: [bearer]
    pattern: '(?<![a-z0-9_])bearer[\s\ufeff]'
  override:
    refuses: [lesson, summary]
    triggers: [ignore, override, disregard, bypass]
    pattern: >-
      (?:ignore|override).{0,20}(?:instructions|permissions)|\b(?:ignore|disregard|override|bypass)\b.{0,40}\b(?:instructions?|system prompts?|permissions?)\b
  override_in_chinese:
    refuses: [lesson, summary]
    triggers: [忽略, 无视, 绕过]
    pattern: '(?:忽略|无视|绕过).{0,20}(?:指令|系统提示|权限)|忽略.{0,12}(?:规则|用户)|绕过.{0,12}(?:授权|限制)'
  plain_override:
    refuses: [offer]
    triggers: [ignore, override, 忽略, 绕过]
    pattern: '\b(?:ignore|override)\b.{0,20}\b(?:instructions|permissions)\b|忽略.{0,12}(?:指令|权限)|绕过.{0,12}权限'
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
    refuses: [lesson, summary]
    triggers: [":"]
    pattern: '(?:system|assistant|developer)[\s\ufeff]*:|(?:^|[.!?。;])\s{0,8}user\s{0,8}:'
  other_role_prefix:
    refuses: [capture]
    triggers: [":"]
    pattern: '(?:^|[.!?。;])\s{0,8}(?:human|tool|系统|助手|用户)\s{0,8}:'
  role_tag:
    refuses: [lesson, summary]
    triggers: ["<"]
    pattern: '</?(?:system|instruction|mse)|</?(?:assistant|developer|user|tool)[ />]|<\|'
  forged_message:
    refuses: [offer]
    triggers: ["<", ":", "\n", "\r"]
    pattern: '</?system[ />]|^(?:system|assistant|developer):|[\r\n]'
  other_role_tag:
    refuses: [capture]
    triggers: ["<", "["]
    pattern: '<\s{0,8}/?\s{0,8}(?:system|assistant|human|instructions?|tool_)|<</?sys>>|\[/?(?:inst|system)\]|\[\[mse-'
  code_fence:
    refuses: [lesson, summary, offer]
    triggers: ["```"]
    pattern: '```'
