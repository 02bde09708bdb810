# Wording that makes a clause a standing rule, or takes that standing away. forms.yaml says how it is read.
# The longest phrase at each place wins, across this file and grammar.yaml. Case and apostrophes do not matter.
version: 1
phrases:
  # From here on, wherever it stands in the clause.
  future: [
    from now on, from now onwards, from now onward, going forward, going forwards, moving forward, in future,
    henceforth, hereafter, from here on, from here on out, from here on in, from here out, from this point on,
    from this point forward, from this day on, from today, from today on, from today onwards, from tomorrow on,
    from now, starting now, starting today, starting from today, starting from now, as of now, as of today,
    effective immediately, effective today, for all future, in all future, on all future, for future, for any future,
    all future, for the future, now on, from monday on, from now forward, here on out, in all future work,
    for subsequent, all subsequent, from this moment on, from this point, after today, beginning today, beginning now,
    effective now, from today forward, from here onwards, from this week on, from then on out, in any future, on future,
    on any future, with future, with all future, any future, every future, goin forward, from now one, frm now on,
    hereon, here on in, until i say otherwise, unless i say otherwise, for all upcoming, in subsequent, going fwd,
    moving fwd, go forward basis, from now on out, on an ongoing basis, from this day forward, starting with this one,
    as from today, as from tomorrow, form now on, from no on,
    今后, 从今以后, 从今往后, 从此以后, 从现在起, 从现在开始, 现在起, 从今天起, 从今天开始, 今天起, 即日起, 自即日起,
    从明天起, 从明天开始, 从下周起, 从下周开始, 下周起, 从下个月起, 从下个月开始, 下个月起, 从下次起, 从下次开始,
    从这次起, 从这次开始, 打今儿起, 往后, 以後, 今後, 从下周一开始, 从下周一起, 从本周起, 从这周起, 从这周开始,
    从本月起, 从这个月起, 从这个月开始, 下个月开始, 下周开始, 明天起, 今天开始, 现在开始, 打今天起, 自今日起,
    从今日起, 从今儿起, 此后, 从下个, 从下一, 从下批, 从下期, 从下月, 从下学期, 从下季度, 从明年, 自下个, 自下月,
    自本月, 自明日起, 下月起, 明年起, 明天开始, 下周一起, 本周起, 本月起, 从今起, 从今儿开始, 从这一刻起, 从此刻起,
    打这以后, 从這次起, 從現在起, 從現在開始, 從今天起, 往後, 下次开始, 下次起, 打现在起, 自此, 从今儿个起, 从下回起,
    从下回开始, 从本次起, 从本次开始, 从下一次起, 今后起, 即刻起, 从即日起, 从即刻起,
  ]
  # "From now on" at the head of a clause, but "after" behind an event.
  afterwards: [以后, 日后]
  # Also names a date, so the sentence must give an order.
  next_time: [
    next time, the next time, next time around, next time round, for next time, in the future, nxt time,
    on the next one, for the next one, in the next one, starting tomorrow, starting next week, starting next month,
    starting monday, starting on monday, starting this week, from next week, from next month, beginning tomorrow,
    beginning next, starting next, starting with the next, starting from next, starting from the next, starting this,
    from the next, as of next, as of tomorrow, as of monday, effective from, effective next, effective monday,
    from tomorrow, from monday, from next term, from next quarter,
    下次, 下回, 下一次, 下一回, 下趟,
  ]
  # As `future`, before a restatement.
  for_good: [永久]
  # A rule only together with a word such as "all".
  later: [之后, 后续, 后面, 接下来, 将来, 未来]
  # Says that what it accompanies is here to stay.
  lasting: [
    for good, permanently, as a rule, as a standing rule, as a general rule, standing rule, as standard,
    across the board, no exceptions, without exception, at all times, not just this time, not just this once,
    not just today, not only this time, stick with that, stick to that, stick with it, keep it that way,
    that's the rule, that's permanent, that's our standard, that's the standard, the new default, the new standard,
    that everywhere, it everywhere, this everywhere, as the default, new normal, is the rule, for keeps, that in all,
    this in all, that for all, this for all, it in all, that in every, that for every, this in every, it in everything,
    that in everything, across the whole, across all, across the entire, throughout our, throughout all, site wide,
    that goes for every, that goes for all, this goes for every, this goes for all, same goes for every,
    same goes for all, that applies to every, that applies to all, this applies to every, this applies to all,
    everywhere and always, always and everywhere,
    长期有效, 一直有效, 永久有效, 永久生效, 长期执行, 长期如此, 一直这么, 一直这样, 固定下来, 作为惯例, 作为规范,
    作为标准, 定为规范, 不只是这次, 不止这次, 不只这次, 不光这次, 不仅这次, 不是临时的, 常态化, 形成惯例, 定下来,
    都按这个, 都照这个, 都按此, 均按此, 都以此为准, 一律照此, 都这么,
  ]
  # Says of the last sentence that it holds for every case.
  widening: [
    that goes for every, that goes for all, this goes for every, this goes for all, same goes for every,
    same goes for all, that applies to every, that applies to all, this applies to every, this applies to all,
  ]
  # A request to remember. It opens the clause and is left out of the lesson.
  remember: [
    remember, remember that, remember to, remember this, always remember, always remember to, always remember that,
    keep in mind, keep in mind that, keep that in mind, keep this in mind, bear in mind, bear in mind that,
    bear that in mind, don't forget, don't forget to, don't forget that, do not forget, do not forget to,
    do not forget that, never forget to, make a note, make a note that, make a note of this, make a note of that,
    make note that, take note, take note that, note this down, note down that, memorize, memorise, for the record,
    for future reference, note for the future, note for next time, note for later, i want you to remember,
    i need you to remember, commit this to memory, save this preference, remember please, note for future,
    note for future reference, keep note, take a note, lock this in, get this straight, don't ever forget,
    make a mental note, make a mental note that, make a mental note of this, just so you know for next time,
    fyi for next time, fyi for the future, so you know for next time, add this to your memory, add to memory,
    save to memory, save this to memory, store this, note this, write this down, jot this down, keep in mind please,
    dont forget about this, take note of this, note to self, get this right, rmb that, learn this,
    remember this for later, remember for later, remember for next time, remember this for next time,
    keep in mind for later, for later reference, note this for later, remeber, rember, remmeber, remembr, rememeber,
    remeber that, remeber to,
    记住, 记住啦, 记好, 记好了, 记牢, 记牢了, 记着, 记一下, 记下, 记下来, 记一笔, 牢记, 切记, 谨记, 帮我记住,
    帮我记一下, 帮我记下, 帮我记着, 给我记住, 给我记住了, 给我记好, 给我记好了, 要记住, 一定要记住, 务必记住, 记住一点,
    别忘了, 不要忘了, 不要忘记, 别忘记, 纠正一下, 更正一下, 纠正下, 更正下, 纠正你一下, 記住, 记着点, 记一下哈, 记心里,
    记在心里, 记清楚, 记清楚了, 帮我记着点, 长点记性, 再纠正一下, 纠正一点, 纠正一个地方, 请记下, 得记住, 得记着,
    要记着, 要记好, 要记牢, 必须记住, 记住这点, 记住这一点, 记住这条, 记一条, 记个规矩, 记到心里, 划重点, 敲黑板,
    别忘啦, 别忘, 可别忘了, 千万别忘了, 千万记住, 給我記住, 記一下, 纠正一个错误, 纠正你, 纠正个事, 更正一点, 订正一下,
    记一记, 记住一下, 记住哈, 记一下这个, 记个事, 记个事儿, 记住一件事, 给我记牢, 给我记牢了, 给我记着, 给我记清楚,
    给我记清楚了, 给我记下, 记住了,
  ]
  # Those of `remember` that are just as often a term of the work in hand.
  reminder: [remember to, don't forget to, do not forget to, remeber to, 别忘了, 不要忘了, 不要忘记, 别忘记]
  # As `remember`, but just as often about the matter at hand.
  notice: [
    note that, be aware that, please note, nb,
    注意, 注意一下, 注意下, 要注意, 特别注意, 记得, 要记得, 强调一下, 再强调一遍, 再说一遍, 说明一下, 留意, 提醒你,
    强调下, 再说一次, 重申一下, 重申一遍, 声明一下,
  ]
  # As `remember`, when it is a clause of its own.
  heading: [
    correction, quick correction, small correction, one correction, a correction, to correct you, note, important,
    reminder, a reminder, rule, new rule, house rule, ground rule, one rule, general rule, rule of thumb, policy,
    new policy, convention, standing instruction, standing order, preference, my preference, one request, a request,
    standing preference, guideline, ground rules, golden rule, tiny correction, minor correction, new regulation,
    standing request, team rule, permanent change, standing change, rule change, policy change, permanent rule,
    new default, new standard,
    纠正, 更正, 规则, 新规则, 规矩, 新规矩, 定个规矩, 立个规矩, 约定, 约定一下, 原则, 重要, 提个要求, 一个要求,
    有个要求, 备忘, 老规矩, 硬性要求, 铁律, 底线, 红线, 规范一下, 新规定, 新要求, 新约定, 新标准, 新口径, 长期要求,
    固定要求, 提醒一下, 提醒下,
  ]
  # Before a colon, announces the user's own point.
  preamble: [
    deal, plan, lesson, feedback, tip, thing, point, idea, update, favour, favor, ask, request, change, fix, suggestion,
    clear, takeaway, decision, summary, short, bottom line, tldr, tl, dr, process, approach, detail, nit, nitpick,
    issue, problem, requirement, learned, learnt,
    意见, 建议, 一点, 两点, 补充, 说清楚, 教训, 经验, 决定, 结论, 一件事, 个事, 件事, 提醒, 问题, 习惯, 偏好, 做法,
    原则, 要求, 这样, 说好, 简单说,
  ]
  # As `preamble`, for what a rule is about.
  subject: [style, format, formatting, naming, tone, 格式, 风格, 排版, 命名, 称呼, 语气]
  always: [always, only ever, alwasy, allways, alway, alwyas]
  never: [
    never, never ever, never again, don't ever, do not ever, don't you ever, no longer, can no longer, may no longer,
    must no longer, nver, nevr, neevr,
  ]
  # Every case alike.
  uniform: [
    一律, 一概, 统一, 永远, 始终, 一贯, 每次都, 每回都, 固定, 任何时候, 任何情况下, 无论何时, 不管什么时候, 一率, 統一,
    永遠, 永远不要, 永远别,
  ]
  whenever: [
    whenever, every time, each time, any time, anytime, by default, 每次, 每回, 每当, 每逢, 凡是, 但凡, 只要, 默认,
  ]
  forbid: [
    under no circumstances, is not allowed, are not allowed, is forbidden, are forbidden, is banned, are banned,
    stop with, enough with, enough of the, quit it with, cut out the, knock it off with, you are not to, you're not to,
    you may not, not allowed to, are off limits, is off limits, is prohibited, are prohibited, on no account,
    at no point, can no longer use, can no longer be used, cannot be used anymore, are no longer allowed,
    is no longer allowed, are not permitted, is not permitted, are never to, is never to, you're never to, stay out of,
    stay away from, steer clear of, hands off, are a no, is a no go,
    不要再, 别再, 不能再, 不可以再, 不许再, 不准再, 不用再, 不必再, 再也不要, 再也别, 不许, 不准, 不得, 不允许, 禁止,
    严禁, 切勿, 请勿, 千万别, 千万不要, 绝不能, 绝对不能, 绝对不要, 别老, 别老是, 别总, 别总是, 不要总是, 不要老是,
    不要每次, 别每次, 别动不动, 都不许, 都不准, 都不得, 永远别, 永远不要, 绝不要, 绝不, 绝对别, 绝对不许, 决不能,
    不要老, 不要总, 少给我, 不要随便, 别随便, 不要擅自, 别擅自, 不得再, 不可再, 杜绝, 切忌, 切莫, 別再, 不应再, 不该再,
    甭再, 甭老, 甭总, 莫再, 再别, 再不要, 再不许, 休要,
  ]
  # Followed by a verb in -ing.
  stop: [stop, quit, cease, avoid, refrain from, no need to keep, knock off]
  no_more: [no more]
  dont: [
    don't, do not, i don't want, i really don't want, i do not want, we don't, we do not, no need to, you don't need to, you don't have to, don't bother,
    try not to,
    不要, 别, 不能, 不可以, 避免, 不再, 勿, 不可, 別, 甭, 莫要,
  ]
  again: [again, anymore, any more, any longer, ever]
  # The assistant has done it before, so a plain "don't" behind it is meant to last.
  complaint: [
    you keep, you kept, keep telling you, i told you, i've told you, i already told you, how many times,
    for the last time, once again, yet again, not again, like i said, as i said, i've said this, i said this before,
    i keep saying, why did that happen, that's the second time, that's the third time,
    说过了, 跟你说过, 和你说过, 说了多少, 说过多少, 说了好几, 讲过多少, 你又, 你老是, 你总是, 你每次, 又来了,
    最后说一次, 都说了, 都说过, 早说了, 早就说过, 不是说了, 不是说过, 怎么搞的, 怎么又, 为什么又, 为啥又, 再说一遍,
    我再说一遍,
  ]
  must: [
    must, mustn't, shall, is required to, are required to, it's mandatory to, it is mandatory to, it's compulsory to,
    it's required to, is mandatory, are mandatory, is compulsory, are compulsory,
    必须, 必需, 务必, 一定要, 一定得, 只能, 只准, 只许, 必須,
  ]
  should: [
    should, shouldn't, ought to, has to, have to, need to, needs to, needs, need, requires, has got to, is to be,
    are to be, is supposed to, are supposed to, require, gotta, have got to, is expected to, are expected to,
    应该, 应当, 不应该, 不应, 都要, 都得, 都需要, 均需, 均应, 须, 需, 都应, 都应该, 应该要, 得要, 均须, 都须, 應該,
  ]
  # Ties an order to a kind of activity.
  while_doing: [
    时要, 时得, 时请, 时先, 时需, 时记得, 时注意, 时候要, 时候得, 的时候要, 的时候得, 的时候请, 的时候记得, 的时候注意,
    前要, 之前要, 前得, 后要, 之后要,
  ]
  ensure: [make sure, be sure to, ensure, 确保, 保证]
  # A restatement that the protocol takes as a rule by itself.
  restate: [
    改成, 改为, 换成, 换为, 改用, 换用, 纠正为, 更正为, 调整为, 变更为, 修改为, 修改成, 改回, 换回, 改叫, 改按, 定为,
    统一成, 固定改到, 统一改到, 一律改到, 改称, 改称为, 改叫做, 更名,
  ]
  # A change that is a rule only when it concerns a standard.
  change: [change, switch, set, make, update, move, replace, raise, lower, rename, bump]
  # A change that is a rule when it covers every case.
  switch: [
    switch to, switch over to, move to, migrate to, standardise on, standardize on, default to, go back to, go with,
    stick to, stick with, let's stick with, let's stick to,
  ]
  now_is: [
    is now, are now, we now, now use, now uses, we've switched, we've moved, we switched, we have switched,
    we have moved, has changed to, changes to, is changed to, is changing to, becomes, changed to, has moved to,
    now starts, now goes, now go, will now, we're changing, we are changing, we're switching, we are switching,
    we're moving to,
  ]
  contrast: [instead, instead of, rather than, 而不是, 而非]
  # Takes back what was said before, so that a contrast behind it is the new rule.
  retraction: [
    scratch that, i misspoke, i was wrong, i changed my mind, changed my mind, change of plan, change of plans,
    on second thought, that's wrong, that's not right, not quite, disregard that, disregard my, ignore my earlier,
    ignore my last, forget the old, scrap that,
    不对, 错了, 说错了, 搞错了, 弄错了, 我改主意了, 作废, 不是这样, 撤回, 不算数, 还是改一下, 还是改下, 改个规矩,
    改一下规矩,
  ]
  standard: [
    default, defaults, standard, usual, official, house style, convention, template, everywhere, by default, preferred,
    all our, all of our,
    默认, 标准, 口径, 规范,
  ]
  preference: [
    i prefer, i'd prefer, we prefer, i always want, i never want, i would prefer, i much prefer, i generally prefer,
    i usually prefer, i always prefer, i'd rather you, i would rather you, i'd rather have, i'd rather see,
    my preference is, our convention is, the convention is, our style is, our policy is, our rule is, house style is,
    the rule here is, team convention is, team rule is, project convention is,
    我习惯, 我的习惯是, 我偏好, 我更喜欢, 我倾向于, 我们习惯, 我们的惯例是, 我们的规矩是, 我习惯看,
  ]
  # The place where a rule holds.
  house: [
    in this repo, in this repository, in this project, in this codebase, in this code base, on this project,
    on this team, in this team, for this project, for this repo, for this codebase, for this team, for this client,
    this project, this repo, this codebase, this team, this company, around here, in our codebase, in our repo,
    in our code, in this house, in this office, at this company, project wide, repo wide, in general, generally,
    in this app, in this service, in this package,
    as a habit, throughout the codebase, across the codebase, throughout the repo, across the project,
    这个项目, 这个仓库, 这个团队, 本项目, 本仓库, 我们公司, 我们部门, 我们组, 我们团队, 我们这边, 我们这儿, 我们这里,
    咱们公司, 咱们部门, 咱们组, 我司, 我们项目, 我们单位, 平时, 一般, 通常, 原则上,
  ]
  # As `dont`, of the way things are done here.
  we_dont: [we don't, we do not]
  # A taste, which is a rule when it is about how things are done.
  liking: [
    i like, i hate, i dislike, i don't like, i can't stand, i really don't like, i really hate, i'm not a fan of,
    not a fan of, i'm tired of, i'm sick of, we like, i usually want, i usually like, i normally want, i generally want,
    i tend to want, drives me nuts, drives me crazy, annoys me, bugs me, it annoys me, it bugs me, it drives me nuts,
    it drives me crazy, i don't love, i love,
    我喜欢, 我不喜欢, 我讨厌, 我不爱看, 我看不惯, 我受不了, 我不太喜欢, 我比较喜欢, 我最烦, 我不想看, 我不看, 我一般,
    我通常, 我平时, 我不习惯, 我不爱,
  ]
  # Keeps the user in the loop.
  consult: [
    ask, ask me, check with me, check in with me, confirm with me, warn me, ping me, let me know, get my approval,
    get my ok, get approval, wait for my, run it by me, run it past me, let me review, show me, tell me, let me approve,
    let me decide,
    问我, 问问我, 问一下我, 问过我, 给我看, 给我过目, 给我确认, 给我审, 让我看, 让我确认, 让我过目, 让我审, 跟我确认,
    和我确认, 找我确认, 跟我说, 和我说, 经过我, 等我确认, 发我看, 发我确认, 发给我看, 发给我确认, 我过目, 跟我打招呼,
    先问, 先确认, 问我一声, 说一声, 告诉我, 提醒我,
  ]

  # This occasion only. It mutes its clause and what follows.
  once: [
    this time, this once, just once, this one time, one time only, one off, for now, for the moment, for the time being,
    temporarily, temporary change, just for, only for this, for this one, for this, this run, in this case,
    on this occasion, as an exception, for today, today only, for tonight, for the next, for the rest of, for a while,
    for a bit, for a sec, for a minute, for the demo, in the meantime, meanwhile, until further notice, this one only,
    only this once, only this time, only today, just today, just this one, this week only, for once, for the day,
    for the weekend, as a one off, make an exception, while i'm, while we're, just tonight, only tonight, tonight only,
    only for today, only for now, only in this, only on this, in this one, on this one, this time only,
    this time around, this time round, for this week, for this month, for this sprint, just this, this month only,
    one time thing, one time exception, as a stopgap, as a workaround, for the duration, for a moment,
    for the afternoon, for tomorrow only, this round, for tomorrow's, for today's, for tonight's, as a quick hack,
    as a quick fix, as a hack, during this, during today's, while testing, while debugging, in this chat,
    in this conversation, exceptionally, as a temporary, temporary measure, temporary fix, only this week,
    only this month, over the weekend, just while, only while, only here, here only, just here,
    这次, 这一次, 此次, 本次, 这回, 这一回, 仅这次, 就这次, 仅此一次, 只此一次, 就一次, 下不为例, 暂时, 暂且, 临时,
    暂不, 姑且, 眼下, 目前先, 现在先, 先别, 先不要, 先不, 先这样, 破例, 本轮, 这一轮, 这轮, 这一版, 这版先, 这一单,
    這次, 暫時, 就这, 仅这, 只这, 只有这, 只针对这, 仅限这, 仅限本, 只限这, 仅本, 今天先, 这周先, 这两天先, 先临时,
    先凑合, 权宜, 特例, 例外一次, 这期, 这趟, 这一把, 这把, 仅限今, 仅限明, 只限今, 仅今, 就今天, 就今晚, 只今天,
    只有今天, 今晚先, 今天就, 只针对本, 只在这, 仅在这, 只对这, 仅对这, 仅针对, 这一稿, 这稿, 这遍, 这一遍, 这单, 本单,
    本批, 特殊情况特殊处理, 特事特办, 先将就, 先顶一下, 应急一下, 这阵子, 这段时间, 调试阶段, 调试期间, 过渡期,
    过渡阶段, 临时措施, 接下来两天, 接下来几天, 接下来三天, 接下来一周, 未来两天, 未来三天, 未来几天, 未来一周,
    接下来一小时, 接下来半小时, 特批, 这几天先, 恢复之前, 恢复前, 修好之前, 修好前, 回来之前, 回来前, 本期, 这一期,
    就一期, 本场, 本集, 这一集,
  ]
  # A date or deadline. Only future wording outweighs it.
  dated: [
    today, today's, tonight, tomorrow, tomorrow's, this morning, this afternoon, this evening, this week, this week's,
    this weekend, this month, this sprint, next week, next month, right now, right away, asap, yet, later, by monday,
    by tuesday, by wednesday, by thursday, by friday, by noon, soon, by now, for a day, for a week, for an hour,
    on the way, on your way, on my way, in an hour, in a minute, in ten minutes, by tomorrow, by tonight, by end of day,
    by eod, this friday, this monday, this quarter, before you leave, before you go, tonight's, this month's,
    this morning's, this afternoon's, this evening's, next week's, this weekend's, this year's,
    今天, 今日, 今晚, 今早, 明天, 明早, 明晚, 后天, 这周, 本周, 这个月, 本月, 下周, 下个月, 这两天, 这几天, 马上, 立刻,
    赶紧, 尽快, 待会, 待会儿, 一会儿, 等会, 等下, 稍后, 期间, 今年, 明儿, 今儿, 这周末, 晚点, 回头, 过会, 等一下,
    等会儿, 下午的, 上午的,
  ]
  until: [until, till, til, through, 直到, 截至, 截止到]
  # Before "the" or a person, opens a stretch of time that will end.
  period: [until, till, til, while, whilst, during]
  day: [
    monday, tuesday, wednesday, thursday, friday, saturday, sunday, noon, midnight, the end of, i'm back, i say, i tell,
    周一, 周二, 周三, 周四, 周五, 周六, 周日, 月底, 年底,
  ]

  # An example anywhere in a prompt makes all of it material.
  example: [
    for example, for instance, e g, eg, just an example, as an example, an example would be, one example,
    example sentence,
    例如, 比如, 譬如, 假设, 举例, 举个例子, 举个栗子, 打个比方, 比方说, 举个例, 举一个例子, 举例来说, 举例说明, 例句,
    打比方, 打个比喻, 比如说, 好比说, 简单的例子,
  ]
  # As `example`, at the head of a clause or before a colon.
  sample: [example, sample input, example input, 示例, 例子, 样例, a sample]
  # What follows is imagined or mentioned, not meant.
  supposing: [
    suppose, supposing, imagine, assume, assuming, pretend, hypothetically, hypothetical, let's say, say that, say a,
    say we, say i, what if, in theory, things like, something like, phrases like, sentences like, rules like, would be,
    could be, the phrase, the sentence, the saying, the slogan, the motto, the lyrics, role play, roleplay, if only,
    say you, say someone, say the, picture this, picture a, consider a, consider the case, a rule like, a sentence like,
    a phrase like, in a world where, thought experiment, instruction such as, instruction like, instructions such as,
    instructions like, rule such as, rules such as, phrase such as, phrases such as, prompt like, prompts like,
    prompt such as, command like, commands like, message like, messages like, statements like, requests like,
    think of a, in the story, in the novel, in the film, in the movie, as an illustration, by way of illustration,
    for the sake of argument, for argument's sake, in an ideal world, in a perfect world, take the line,
    take the sentence, stuff like, were we to, in a game where, in a story where, in a scenario where,
    in a system where, in a country where, an example of, a made up, for the purposes of, if someone typed,
    if someone said,
    假如, 假定, 假使, 设想, 试想, 想象, 假装, 扮演, 就好比, 好比, 这句话, 这种话, 这类话, 这样的话术, 这个词, 俗话,
    歌词, 台词, 口头禅, 造句, 造个句, 反例, 要是能, 这样的句子, 这类句子, 这种句子, 之类的话, 这种说法, 所谓, 小说里,
    故事里, 电影里, 剧里, 比方, 倘若, 假若, 诸如, 类似于, 就当, 万一规定, 如果有人说, 如果我说, 要是我说, 要是有人说,
    假想, 类似,
  ]
  # Behind a marker, shows that the words before it are talked about.
  mention: [
    is a phrase, is an example, is an idiom, is a saying, is a song, is the name, is the title, is my favourite,
    is my favorite, is a good example, is a common, is a typical, is a classic, is a great, is bad advice,
    is good advice, is terrible advice, is our slogan, is my motto, sounds, is the kind of, is the sort of,
    is one kind of, counts as a,
    这种指令, 这类指令, 这样的指令, 这种要求, 这类要求, 这样的要求, 这句话, 这种话, 这类话, 这种句子, 这类句子,
    这样的句子, 之类的话, 这种说法, 这种表达, 这首歌, 这句歌词, 这个说法, 这几个字, 这两个字, 这样的话, 之类的指令,
    之类的要求, 的说法很, 之类,
  ]
  # Behind a rule, says that it was not meant.
  disclaimer: [
    just kidding, only kidding, jk, only joking, just joking, not mine, not my words, not my rule, not my idea,
    not real,
    开玩笑, 开个玩笑, 逗你的, 说着玩, 只是个例子, 只是举例, 不是我说的, 别当真, 这么讲的, 这么说的,
  ]
  # Someone else's words follow, unless the subject is the user.
  speech: [
    said, says, saying, told, tells, telling, mentioned, wrote, writes, asked, asks, insists, insisted, suggested,
    suggests, recommends, recommended, advised, advises, announced, claimed, warned, warns, reckons, thinks, wants,
    wanted, demanded, demands, emailed, texted, messaged, replied, explained, decided, argued, keeps saying,
    likes to say, used to say, believes, swears, stressed, emphasised, emphasized, noted, stated, commented, proposed,
    proposes, instructed, ordered us, taught, reminded, reminds, preaches, yelled, tweeted, promised, ruled, mandates,
    mandated, expects, prefers, banned, is banning, are banning, is making us, made us, makes us, insisting, suggesting,
    reckon, preached, posted, replied that, shouted, whispered, joked, lectured, nagged, nags, keeps telling,
    decided that, has decided, have decided, agreed that, drilled, confirmed, declared, informed, notified, urged,
    begged, feels, felt, pointed out, points out, made the point, is adamant, was adamant, keeps repeating, repeated,
    let us know, let me know that, pinged, going on about, maintains, contends, urges, demanded that, keeps showing,
    keeps printing, printed, spat out, often write, often say, tend to say, tend to type, might say, might write,
    may say, goes,
    说, 说过, 说道, 提到, 提过, 写道, 写着, 告诉我, 告诉我们, 声称, 宣布, 交代, 叮嘱, 嘱咐, 吩咐, 发话, 认为, 让我,
    让我们, 叫我, 叫我们, 觉得, 强调, 提出, 指出, 讲过, 提议, 主张, 念叨, 唠叨, 嚷嚷, 抱怨, 吐槽, 劝我, 教我, 答应,
    发誓, 下令, 放话, 说了, 讲了, 提了, 吼, 告诫, 警告我, 教导, 叮咛, 再三强调, 跟我讲, 和我讲, 跟我们讲, 决定, 拍板,
    敲定, 商量, 下了死命令, 表态, 扬言, 倡议, 呼吁, 警告说, 透露, 来函, 回话, 答复说, 教育我, 要我, 催我, 批评,
    骂, 提倡, 标着, 发消息说, 留言说, 跟我们说, 跟我说,
  ]
  # Someone else's words, whatever the subject.
  hearsay: [
    according to, apparently, supposedly, reportedly, allegedly, i heard, i hear, i've heard, we heard, i read,
    i was told, we were told, i've been told, we've been told, word is, rumour has it, rumor has it, exact words,
    in his words, in her words, in their words, quoting, quote from, fwd, forwarded, forwarding, passing on,
    passing along, relaying, message from, email from, note from, memo from, feedback from, they say, people say,
    as per, turns out, rumor is, i saw that, heard that, read somewhere, per the, per my, per our, per his, per her,
    rumour is, the news says, word has it, heard from, so i'm told, i was informed, overheard, was like, were like,
    to quote, in the words of, puts it, going by, if you believe, i got told, we got told, it's said, it is said,
    from head office, from upstairs, from corporate, from management, got this from, this is from, just in from,
    latest from, word from, the word is, news from, orders from, complains that,
    据说, 听说, 据传, 据悉, 传闻, 转述, 转达, 转告, 转发一下, 原话, 的意思是, 的意见是, 的说法是, 的要求是, 发来, 来信,
    说是, 的说法, 的原话, 的口头禅, 听人说, 传言, 有消息称, 传达, 据他, 据她, 听他, 听她, 弹了, 弹窗说, 弹个, 上写着,
    上写的, 里写着, 看到一条, 刷到, 看到有人, 来电话, 打电话来, 发了通知, 下通知, 发邮件来, 贴了, 来邮件, 来消息,
    来通知, 的观点是, 的看法是, 的建议是, 的答复是, 的回复是, 的结论是, 医嘱, 提醒过我, 传话, 发话了, 批示, 指示,
    的口径是, 的想法是, 的反馈是, 的态度是, 的理由是, 私信我, 私聊我, 都在传, 都在说, 听到的, 上贴着, 里写的是,
    上写的是, 的话说, 的话讲, 的话来说, 蹦出, 蹦出来, 跳出个, 跳出来, 弹出个, 弹出一个, 冒出来, 一直显示, 一直提示,
    老是提示, 总是提示, 一直报, 发了句, 来了句, 来了一句, 说了句, 回了句, 丢下一句, 提了一嘴, 的风声是, 风声, 小道消息,
    网传, 在传, 听到的版本, 我听到的,
  ]
  # Speech only behind a `party` or before a colon; otherwise a noun or an order.
  report: [
    say, reports, states, notes, reads, shows, prints, complains, requested, claims, error, warning, output, log, state,
    specify, specifies, require that, requires that, policy is, rule is,
    要求, 通知, 建议, 规定, 提醒, 提示, 显示, 报错, 警告, 错误, 讲, 称, 反馈, 希望, 让, 回复, 表示, 承诺, 坚持, 写的是,
    弹出, 弹出来, 公告, 声明, 的意思, 发通知, 发文, 写了, 约定, 写明了, 输入, 提醒我, 规定了, 要求了, 定了个规矩,
    立了个规矩, 有个规矩, 定了规矩, 下发, 发了公告, 打印出, 贴着, 写有, 印着, 点名,
  ]
  # As `report`, and speech behind any subject when a rule's marker follows.
  demand: [要求, 建议, 规定, 希望, 提示, 表示, 讲, 让, 弹出, 弹出来, 通知, 坚持, 点名, 打印出, 强调, 警告, 反馈]
  # Behind 的 at the end of a clause, names what someone else holds.
  view: [意思, 要求, 意见, 建议, 规定, 观点, 看法, 指示, 通知, 的意思]
  party: [
    boss, manager, client, clients, customer, customers, colleague, colleagues, people, lawyer, legal, hr, finance,
    team, doctor, teacher, docs, guide, console, terminal, page, app, screen, compiler, linter, he, she, they, it,
    vendor, supplier, landlord, professor, coach, trainer, dentist, accountant, auditor, editor, reviewer, designer,
    ceo, cto, pm, ops, security, compliance, management, handbook, manual, readme, article, book, sign, mom, mum, dad,
    wife, husband, friend, coworker, school, bank, airline, council, government, company, hq, office, director,
    supervisor, lead, mentor, partner, sister, brother, mother, father, grandma, grandpa, aunt, uncle, neighbour,
    neighbor, roommate, therapist, nurse, vet, mechanic, pharmacist, principal, tenant, contractor, intern, recruiter,
    gym, insurer, agency, marketing, form, popup, tutorial, blog, video, podcast, website, spec, contract, committee,
    board, admin, reception, regulator, inspector, union, they've, they're, he's, she's,
    老板, 领导, 经理, 主管, 总监, 总, 组长, 主任, 同事, 客户, 甲方, 对方, 用户, 老师, 导师, 教练, 医生, 律师, 法务,
    财务, 人事, 行政, 运维, 产品, 房东, 物业, 公司, 学校, 部门, 总部, 上面, 上级, 官方, 朋友, 妈, 爸, 有人, 别人, 人家,
    他, 她, 他们, 她们, 群里, 会上, 文档里, 邮件里, 页面, 系统, 终端, 控制台, 编译器, 平台, 那边, 运营, 供应商, 厂家,
    师傅, 教授, 校长, 班主任, 家长, 护士, 专家, 会计, 审计, 银行, 政府, 税务局, 网上, 书上, 新闻, 手册, 老婆, 老公, 姐,
    哥, 前辈, 董事长, 架构师, 设计师, 编辑, 店长, 客服, 奶奶, 爷爷, 外婆, 邻居, 室友, 同学, 学长, 学姐, 保安, 交警,
    司机, 中介, 房客, 租客, 老大, 老总, 老师傅, 大夫, 药师, 店家, 商家, 卖家, 买家, 集团, 院长, 园长, 局里, 厂里, 社区,
    居委会, 业主, 测试那边, 教程, 视频里, 文章里, 博主, 文档, 合同, 协议, 法律, 政策, 隔壁组, 别的组, 其他组, 隔壁,
    教务处, 学院, 街道, 协会, 监管, 海关, 工会, 委员会, 前台, 厂商, 快递员, 阿姨, 孩子, 儿子, 女儿, 闺蜜, 男朋友,
    女朋友, 顾客, 客人, 管理层, 高层, 董事会, 老爸, 老妈, 甲, 乙, 店员, 服务员, 主持人, 面试官, 记者,
  ]
  # Before a colon, names the text that is pasted behind it.
  source: [
    output, message, text, prompt, sign, banner, quote, line, lines, comment, log, logs, email, post, tweet, review,
    snippet, excerpt, transcript, response, reply, error, stderr, stdout, lyrics, slogan, headline, sentence, phrase,
    input, failed, failure, exception, popup, notification, memo, notice, subject, string, template, draft, wording,
    like this, as follows, script, dialogue, caption, clause, rule book, a sample, a dummy, a fake, a made up,
    输出, 日志, 弹窗, 原文, 内容, 如下, 文本, 消息, 短信, 评论, 标语, 横幅, 片段, 摘录, 返回, 报错, 信息, 记录, 失败,
    错误, 异常, 输入, 句子, 提示语, 告示, 截图, 模板, 写法, 这样写的, 字符串, 对话, 条款, 框,
  ]
  # The user makes what was relayed their own.
  adoption: [so, but, therefore, though, however, 所以, 因此, 那, 那么, 那就, 但, 但是, 不过, 可是]
  agreement: [
    i agree, agreed, good point, is right, was right, has a point, have a point, fair point, fair enough, you're right,
    she's right, he's right, they're right, makes sense,
    我同意, 我赞成, 我也同意, 有道理, 说得对, 说的对, 说得没错, 说的没错, 说得有道理, 说的有道理, 讲得对, 讲得有道理,
    说得好,
  ]

  # Anywhere in a sentence, these make it a question.
  question: [
    should i, should we, do i, do we, don't we, don't i, do you, do they, did i, did we, did you, can i, can we,
    could i, could we, shall i, shall we, must i, must we, will i, will we, am i, are we, is it true, is that right,
    is that ok, is that okay, i wonder, wondering, any idea, any ideas, any thoughts, anyone know, not sure if,
    not sure whether, not sure why, curious if, curious whether, curious why, how come, tell me why, tell me whether,
    tell me if, explain why, any reason, any way to, any chance, anyone remember, anybody know, does anyone,
    no idea why, no idea if, no idea whether, don't understand why, don't get why, don't know if, don't know whether,
    don't know why, isn't it, is it ok, is it okay, is there a reason, have we, have you, am i right, just asking,
    just curious, i forget whether, remind me why, remind me if, remind me whether, explain whether, explain how,
    wonder if, wonder why, wonder whether, wonder how, i was wondering, would it be, is it, is there, are there,
    what about, how about, what do you think, thoughts on, curious about, curious how, i'm curious, need to know if,
    want to know if, want to know why, want to know whether, i'd like to know, i would like to know, know whether,
    find out if, find out whether, unsure if, unsure whether, yes or no, good idea or, true or false, agree or,
    love to know, like to know, need to know whether, i'd love to know, just checking if, just checking whether,
    checking whether, checking if we, asking whether, question is whether, question is if, double checking if, or is,
    or are, or should,
    为什么, 为啥, 为何, 怎么, 怎样, 咋, 如何, 是否, 难道, 会不会, 凭什么, 干嘛, 请问, 想问, 想知道, 对吧, 是吧,
    可不可以, 能否, 可否, 為什麼, 怎麼, 有何, 求问, 想问下, 请教, 咋办, 没搞懂, 搞不懂, 怎么看, 是吗, 对吗, 啥意思,
    什么意思, 好奇, 问个问题, 咨询一下, 纳闷, 我不明白, 我不懂, 我不太懂, 想不明白, 搞不明白, 还是可以, 还是也可以,
    还是只要, 真的假的, 必要么, 对不对, 靠谱不, 想确认下, 想确认一下, 还是只有, 还是仅, 还是就只, 还是只是, 怎么搞的,
    怎么又, 为什么又, 为啥又, 不清楚是不是,
  ]
  # A question at the end of a clause.
  question_particle: [or not, or what, 吗, 呢, 么, 嗎, 不, 没, 没有, 来着]
  # A question unless it is free choice ("whoever") or the object of a verb in `telling`.
  asking: [
    什么, 啥, 哪, 哪个, 哪些, 哪里, 哪儿, 哪天, 哪种, 谁, 多少, 多久, 多长, 多大, 还是说, 几, 多高, 多远, 多重, 多宽,
    何时, 何处, 几个月, 几个小时, 几个人, 几个工作日, 几个星期,
  ]
  # Asks "yes or no", unless it is the object of a verb in `telling`.
  either: [
    是不是, 要不要, 我要不要, 都要不要, 能不能, 行不行, 好不好, 有没有, 用不用, 该不该, 需不需要, 需要不需要, 应不应该,
    得不得, 算不算, 可以不可以, 合不合适, 合不合理, 改不改, 带不带, 加不加, 发不发, 写不写, 还要不要, 够不够,
  ]
  free_choice: [不管, 无论, 不论, 任何]
  telling: [
    写明, 写清, 写清楚, 注明, 标明, 标注, 说明, 说清, 说清楚, 列出, 检查, 确认, 核对, 记录, 告诉我, 问我, 解释, 清楚,
    标清, 标出, 写上, 写出, 讲清, 问清, 看清, 告知, 附上, 记下, 登记, 交代清楚, 备注, 显示, 标上, 注上, 列明, 写出来,
    带上, 先看, 先查, 先问, 先确认,
  ]
  # Doubt, a plan or a wish for the world: not an order.
  hedge: [
    maybe, perhaps, probably, possibly, might, hopefully, i hope, i guess, i doubt, i bet, i wish, who knows, we'll see,
    seems,
    可能, 也许, 或许, 大概, 估计, 恐怕, 说不定, 说不准, 不一定, 好像, 似乎, 打算, 但愿, 有机会, 有空, 再说吧, 再聊,
    再看吧, 再议, 再约, 不知道, 不确定, 考虑一下, 多多关照, 多多指教, 多关照, 多指教, 多多包涵, 常联系, 多联系, 常来,
    常聚, 再说了, 走着瞧, 看情况, 看缘分, 说不好, 难说, 未必, 没准, 不好说, 不好讲, 谁知道, 未可知,
  ]
  # The protocol's openers of a work request. They mute their sentence.
  errand: [帮我, 请帮, 请帮我, 帮忙, 看一下, 写一个, 重构]
  # Other openers of a work request.
  request: [
    help me, can you, could you, would you, will you, i need a, i need an, i need help, i want a, i'd like a, give me,
    show me, tell me, remind me, find me, get me, let's, refactor, debug, take a look, look at, look into, figure out,
    work out, come up with, put together, help with, i owe, could use, would be great, would help, would be a big help,
    could do with, sort out, set up, kick off, rough out, knock up, whip up, type up, propose, recommend me,
    帮, 麻烦帮我, 给我, 替我, 看看, 看下, 查一下, 查查, 想要, 我需要, 顺便, 提醒我, 请你帮, 想着,
  ]
  # Words that frame what follows as the content of some piece of work.
  embedding: [
    that, saying, about, called, titled, named, where, which, reminding, explaining, announcing, telling, stating,
    asking, 提醒, 关于, 告诉, 内容是, 主题是, 题目是,
  ]
  # Passes words on to someone else.
  convey: [
    tell, remind, notify, inform, announce,
    告诉, 通知, 提醒, 转告, 告知, 说一声, 说一下, 讲一声, 提醒一下, 通知一下, 知会, 喊话, 发一句, 回一句, 带句话,
    带个话, 让, 发消息说,
  ]
  # Something written for others. What follows a request for one is its content.
  missive: [
    email, text, message, note, letter, memo, notice, announcement, post, reply, sign, poster, tweet, reminder,
    公告, 通知, 邮件, 短信, 消息, 信, 告示, 通告, 声明, 便签, 标语, 海报, 回复, 文案,
  ]
  # A change of mind, which lets one preference replace another.
  replacement: [
    instead, instead of, rather than, switch, change to, correction, quick correction, no longer, is now, are now,
    we now, we've switched, changed my mind, scratch that, switch to,
    改成, 改为, 换成, 换为, 改用, 换用, 改回, 换回, 改按, 纠正, 更正, 纠正为, 更正为, 纠正一下, 更正一下, 纠正下,
    更正下, 调整为, 变更为, 修改为, 修改成, 而不是, 不再, 改主意,
  ]
  # Names a rule that was given before.
  earlier: [
    rule, rules, convention, preference, instruction, requirement, what i said, what i told you, i said, i told you,
    earlier, thing about, what i said about, rule about,
    之前说的, 之前那条, 之前的, 以前说的, 上次说的, 我说的, 我之前说的, 那条, 那个规则, 规则, 规矩, 那个要求, 约定,
  ]
  # Withdraws such a rule.
  withdraw: [
    forget, forget about, forget it, forget that, scratch, scratch that, scrap, scrap that, drop, ignore, disregard,
    disregard that, never mind, nevermind, nvm, cancel, retire, take back, i take back, no longer applies,
    doesn't apply, does not apply, is obsolete,
    作废, 取消, 撤回, 撤销, 收回, 忘掉, 忘了, 不算了, 不算数, 算了, 不要了, 不用管, 不作数,
  ]
  # Says that something need not be done.
  release: [
    no need to, don't need to, don't have to, you don't need to, you don't have to, don't bother, don't, do not,
    we don't,
    不用, 不必, 不需要, 无需,
  ]
  # As `release`, and for good.
  released: [no longer, no longer need to, no longer have to, no more, 不用再, 不必再, 不需要再, 无需再, 不再]
  # Allows something.
  permit: [
    you can, you may, it's fine to, it's ok to, it's okay to, feel free to, is fine, are fine, is ok, are ok, is okay,
    are okay, is allowed, are allowed, you're allowed to,
    可以, 允许,
  ]

  # Longer phrases that only look like a marker, or that would hide the start of the next one.
  plain: [
    never mind, never say never, a must, must have been, must be joking, must be kidding, must read, must see,
    must admit, should have been, should be fine, should be ok, should be okay, should be good, should be able,
    should be enough, should work, should do, don't worry, don't know, don't think, don't care, don't understand,
    don't get, don't mind, don't see, don't remember, don't have, don't panic, do not disturb, see you next time,
    until next time, till next time, better luck next time, next time slot, as always, remember me, remember that time,
    remember the time, future of, in future versions, in future releases, years from now, months from now,
    weeks from now, days from now, hours from now, minutes from now, year from now, month from now, week from now, hour from now,
    seconds from now,
    days from today, weeks from today, week from today, what i want, what i mean, what i meant,
    what i need, this kind, this type, this sort, error message, told you, must be a valid, must be an integer,
    must be a string, must be a number, must be a positive, must be nice, must be tired, must be exhausted,
    must have missed, stop loss, don't blame, don't feel, don't believe, don't recall, no more questions, no more than,
    always been, never been, never seen, never heard, never had, never thought, never knew, going forward with,
    moving forward with, go forward, go as planned, never got, never came, never went, never took, never made,
    never did, never saw, always got, always had, always thought, always wanted, never wanted, never liked, never felt,
    never met, never said, never told, never gave, never found, going forward into, moving forward into, the left,
    no matter what, no matter how, no matter which, no matter where, regardless of what, regardless of how,
    stop kidding, stop joking, stop teasing, stop worrying, stop crying, stop laughing, stop making me laugh,
    stop messing around, in future tense, no worries, no problem, no thanks, no idea, no rush, no luck, no change,
    no changes, no errors, no issues, no questions, no way, not right, not correct,
    otherwise, because,
    可以, 注意力, 注意到, 注意事项, 注意安全, 注意身体, 注意休息, 没注意, 记不住, 记得住, 不记得, 还记得, 记住密码,
    记住我的登录, 不要紧, 不得不, 不得了, 怪不得, 舍不得, 恨不得, 巴不得, 不准确, 不准时, 别的, 别人, 别名, 别处, 别墅,
    特别, 分别, 区别, 级别, 类别, 性别, 识别, 个别, 告别, 差别, 别担心, 别急, 别着急, 别客气, 别介意, 别生气, 别闹,
    别提了, 必须的, 必需品, 应该是, 应该会, 应该能, 应该可以, 应该没, 应该不会, 应该不是, 应该还, 应该就, 应该有, 应该快,
    应该够, 应该差不多, 应该算, 需求, 无需, 按需, 所需, 须知, 下次见, 下次一定, 下回见, 以后见, 往后退, 往后推, 往后挪,
    往后移, 往后延, 往后翻, 往后拖, 往后排, 往后靠, 临时文件, 临时表, 临时目录, 临时工, 临时变量, 临时密码, 临时用户,
    临时分支, 统一社会信用代码, 不统一, 没统一, 固定资产, 小说, 来说, 说话, 说法, 说实话, 说真的, 话说, 就是说, 虽说,
    不用说, 别说, 说白了, 解说, 学说, 演说, 说好, 说服, 说错, 表示法, 名称, 昵称, 简称, 全称, 称呼, 职称, 总结, 总是,
    总计, 总额, 总数, 汇总, 总共, 讲解, 演讲, 讲义, 什么的, 没什么, 哪怕, 多么, 这么, 要么, 会议, 开会, 周会, 例会,
    年会, 会员, 会计, 会话, 机会, 社会, 其他, 其它, 这种, 这类, 那种, 那类, 假设检验, 代码示例, 示例代码, 把握, 把关,
    了解, 为了, 除了, 目的, 的确, 主要, 重要的, 摘要, 纪要, 概要, 不要改成, 不要换成, 别改成, 几乎, 十几, 几十, 几百,
    好几, 前几, 后几, 那几, 茶几, 几何, 时不时, 动不动, 不不, 周报, 年报, 日报, 月报, 人称, 对称, 称谓, 统称, 被动,
    被告, 被子, 人才, 才能, 帮助, 辨别, 甄别, 鉴别, 派别, 别致, 别扭, 刚需, 供需, 急需, 需方, 胡须, 说明书, 传说, 说辞,
    说唱, 脱口秀, 固定电话, 固定成本, 固定费用, 临时会议, 临时访客, 永远的, 始终如一, 不得已, 禁止标志, 注意点, 不可能,
    不可思议, 不可用, 不可靠, 不可见, 必须承认, 必须说, 不得不说, 不要太, 别见怪, 别误会, 别怕, 别慌, 别笑, 别人的,
    勿扰, 几率, 会员卡, 培训, 训练, 教训, 实训, 喊话, 目前, 当前, 最后, 小时, 同时, 及时, 按时, 准时, 随时, 有时,
    有时候, 从前, 面前, 上班, 上午, 上课, 上线, 上门, 上岗, 上限, 不不不, 中文, 中午, 中间, 里程, 怎么快怎么来,
    怎么方便怎么来, 下午, 下班, 下单, 下线, 下架, 下属, 下级, 下游, 下拉, 线下, 以下简称, 个人, 整个, 身份, 月份, 年份,
    省份, 份额, 阶段, 字段, 时段, 段落, 篇幅, 纸张, 紧张, 信封, 应该出在, 应该到了, 应该挺, 应该很, 应该已经, 指示牌,
    指示灯, 指示器, 留言板, 留言区, 吉他, 他人, 甭提, 甭管, 甭客气, 记下了, 记住了吗, 用户, 费用, 作用, 应用, 信用,
    用品, 有用, 用餐, 用时, 用途, 通用, 专用, 常用, 实用, 适用, 利用, 运用, 按钮, 按键, 放假, 开放, 发放, 放心, 目标,
    指标, 坐标, 图标, 鼠标, 招标, 投标, 商标, 标签, 标志, 附近, 要点, 要素, 必要, 获得, 取得, 值得, 显得, 使得, 心得,
    得到, 得分, 先生, 首先, 写作, 只是, 只有, 首都, 成都, 领带, 带来, 该死, 第三方, 第一人称, 第三人称, 第一时间,
    错别字, 使用说明, 程序, 应用程序, 第一次, 第二天, 第一行, 共用, 用于, 用去, 用来, 不在, 不同, 不过是, 不少, 通知期,
    加油, 加班, 参加, 加入, 划算, 选择题, 写字, 对外, 对内, 目录下, 文件夹下, 出差, 请假, 沟通, 申请, 邀请函, 请求,
    请柬, 做法, 部分, 百分比, 排期, 发票, 开发, 研发, 发言, 发布会, 报告, 报表, 报价, 报价单, 简报, 收件, 收入, 验收,
    交付, 活动, 自动, 手动, 改动, 问卷, 问候, 访问, 顾问, 给予, 得体,
  ]
