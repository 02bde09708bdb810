# The shapes of pasted text, which is never the user's own rule. Python regular expressions; `^` is the start of a line.
# Keep every repeat bounded or anchored: they run on whole prompts.
version: 1
# One match anywhere, and nothing is captured from the prompt.
prompt:
  code_fence: '```|~~~'
  indented_block: '^(?: {4}| {0,3}\t)[ \t]*\S'
  quoted_block: '^ {0,3}>'
  transcript: '(?i)^ {0,3}(?:user|assistant|system|human|ai|bot|agent|tool|q|a|用户|助手|系统|问|答) ?[:：]'
# A match before the rule's marker on the same line, and the rule is part of a log, a listing or source code.
line:
  list_or_diff: '^ {0,3}[-+*•] '
  comment: '^ {0,3}(?:#|--|/\*|<!--|\$ )|(?:^| )// ?|[;)] {1,4}# '
  timestamp: '^\W{0,3}(?:\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:|\d\d:\d\d:\d\d|[A-Z][a-z]{2} {1,2}\d{1,2} \d\d:)'
  bracketed_tag: '^ {0,3}[\[【][^\]】]{1,40}[\]】]'
  commit: '^ {0,3}(?:commit )?(?=[a-f]{0,39}\d)[0-9a-f]{7,40} '
  level: '(?:^|[\[ ])(?:WARN|WARNING|ERROR|ERR!|FATAL|INFO|DEBUG|TRACE|FAIL|FAILED|TODO|FIXME)(?:[\]:]| (?![a-z]{1,12}s\b))'
  chinese_level: '[\[【](?:警告|错误|异常|告警|提示|信息)[\]】]'
  diagnostic: '(?i)(?:error|exception|warning|fatal|panic|traceback|deprecated|hint|usage)(?:\[\w{1,12}\]| [a-z]{0,3}\d{1,6})? ?[:：]'
  alarm: '^ {0,3}[A-Z]{1,4}-?\d{1,5} ?\w{0,12}(?:告警|报警|警报|故障|异常) ?[:：]'
  source_position: '\.[a-z]{1,4}:\d'
  error_code: '^ {0,3}(?:[A-Z]\d{4}|[A-Z]{2,5}-\d{5}|HTTP[ /][\d. ]{0,4}[45]\d\d(?! [a-z]{1,12}s\b))\b'
  check_code: '^ {0,3}(?:[a-z]{2,12} )?[A-Z]{1,4}\d{3,5}:'
  structured: '^ {0,3}(?:\{ ?["\x27]|</?\w)'
