# The word classes that clause analysis reads. They are matched together with markers.yaml.
version: 1
phrases:
  # Skipped at the head of a clause, and left out of a lesson.
  filler: [
    ok, okay, alright, so, and, but, also, oh, ugh, hey, hi, btw, by the way, actually, anyway, however, though, yeah,
    yes, nope, seriously, honestly, lol, haha, hmm, um, fyi, again, one more thing, therefore, thanks, thank you, thx,
    cheers, well, cool, dude, omg, argh, ps, plus, sorry, yep, yup, small thing, one thing, quick note, heads up,
    just so you know, great, perfect, awesome, excellent, brilliant, lovely, wow, listen, sure, noted, nit,
    好的, 好吧, 嗯, 哦, 噢, 唉, 哎, 对了, 另外, 还有, 此外, 而且, 并且, 但, 但是, 不过, 可是, 所以, 因此, 那, 那么,
    然后, 总之, 反正, 其实, 谢谢, 多谢, 辛苦了, 哈哈, 拜托, 哎呀, 喂, 诶, 呃, 求你, 求求你, 拜托了, 那啥, 那什么,
    话说回来, 讲真, 说真的, 说实话, 有个事, 有件事, 有个事儿,
  ]
  # Turns to another subject, as a new sentence would.
  aside: [
    btw, by the way, unrelated, separately, on another note, quick question, one more thing, side note,
    while you're at it,
    对了, 顺便问, 顺便问一下, 顺便问下, 话说, 另外问一下, 再问一下, 另外, 还有, 此外, 顺便说一下, 顺便说一句,
    顺便提一句,
  ]
  # Opens the next piece of work, which what came before was not about.
  sequel: [now, also, anyway, ok, okay, 现在, 另外, 还有, 此外]
  # Asks for the same work again, so that what came before was a correction.
  redo: [redo, rerun, regenerate, resend, remake, reprint, 重新, 重做, 重写, 重算, 重发]
  # Skipped at the head of a clause, but kept.
  soft: [
    please, pls, plz, kindly, just, really, simply, then, now, you, we, let's, i want you to, i'd like you to,
    i need you to, try to, do, u, i would like you to, be careful to,
    请, 麻烦, 你, 您, 你们, 我们, 咱们, 咱, 大家, 先, 就, 那就, 也, 再, 还是, 千万, 现在, 我希望, 我希望你, 希望你,
    我要你, 我要求, 可得, 随便,
  ]
  # Said at the end of a clause without adding to it.
  particle: [吧, 啊, 呀, 哈, 哦, 啦, 嘛, 哟, 喔, 了, 的]
  # Closes a remark, so that a "should" in it is an opinion.
  banter: [lol, lmao, haha, honestly, tbh, 哈哈, 哈哈哈, 笑死]
  listener: [you, you'll, you're, your, u, ur, ya, you've, 你, 您, 你们]
  group: [we, we'll, we're, 我们, 咱们, 咱]
  speaker: [i, i've, i'd, 我, 俺]
  # The user's own plans.
  intent: [
    i'll, i will, i'm, i am, i won't, i shall, i plan, i promise, 我会, 我要, 我想, 我就, 我再, 我一定, 我得, 我也,
    我准备, 我争取, 我不会, 我请,
  ]
  wish: [
    i want, i'd like, i would like, i expect, i need, i prefer, i'd prefer, i don't want, i'll need, i'll want,
    i will need, i'll expect, i'd rather, i would rather, i would prefer, i'd appreciate, i would appreciate, i'd love,
    i only want, i suggest, i propose, i'd suggest, i recommend,
    我要看, 我想要, 我想看, 我只要, 我只看, 我希望, 我希望你, 希望你, 我要你, 我要求, 我需要你, 我不想看到,
    我不想再看到, 我不要, 我建议, 我提议, 我的要求是, 我的意思是,
  ]
  # Subjects that a rule does not have.
  bystander: [
    he, she, they, it, there, that, this, someone, somebody, something, he's, she's, it's, that's, 他, 她, 它, 他们,
    她们, 这, 那,
  ]
  # Points at the matter at hand.
  pointer: [
    this, these, those, attached, following, the given, your response, the current, the first one, the second one,
    the other one, the last one, the first version, the second version, the second option, the first option,
    your previous, your last, last month's, last week's, last year's, yesterday's,
    这个, 这些, 这份, 这段, 这张, 这篇, 这条, 这句, 这里, 这儿, 这边, 这行, 这页, 这封, 这批, 这家, 这道, 这首, 这本,
    这部, 这款, 这版, 这块, 这几, 这两, 这一, 那个, 那些, 那份, 那段, 那张, 那里, 下面, 以下, 上述, 附件里, 刚才,
    第一页, 第二页, 第三页, 第二段, 第三段, 第二张, 第三张, 这单, 这笔, 这场, 这题, 这周的, 这组, 这套, 这幅, 这处,
    这列, 上面这, 当前这, 第四页, 第五页, 第六页, 最后一页, 第一段, 第二列, 第三列, 第四列, 第二行, 第三行, 第二章,
    第三章, 第二题, 第三题, 那版, 那条, 那篇, 那页, 那句, 那行, 第一条, 第二条, 第三条, 第四条, 最后一条, 第一句,
    第二句, 最后一句, 最后一段, 第一列, 第一张, 第一章, 上一份, 上一版, 上一条, 上面的, 下面的, 前面那, 刚刚那, 刚才那,
    给定, 下列, 下文, 上文, 所给, 本文, 文中,
  ]
  # Names material that comes with the prompt.
  given: [
    the given, given, following, below, provided, attached, your response,
    给定, 以下, 下面, 下列, 下文, 上文, 上述, 如下, 给出的, 所给, 下面的, 上面的, 本文, 文中, 题目,
  ]
  # Stands for something said elsewhere.
  anaphor: [
    that, this, it, like this, like that, this way, that way, the same,
    这, 这样, 那样, 这么, 这个, 这点, 这一点, 这条, 如此, 照此, 照这样, 照这个, 按这个, 按这样, 这件事, 一件事, 就这样,
    就这么, 这么定了, 就这么定了,
  ]
  # A part of one piece of work. Changing it is an edit, unless the user says that it covers every case.
  part: [
    标题, 副标题, 附件, 背景, 背景色, 按钮, 头像, 封面, 结尾, 开头, 配图, 图片, 照片, 颜色, 字体, 字号, 名字, 文件名,
    落款, 语气, 主题, 昵称, 壁纸, 密码, 闹钟, 航班, 车票, 座位, 收件人, 收货地址, 会议, 约会, 订单, 音乐, 配乐, 铃声,
    皮肤, 滤镜, 配色,
  ]
  # Verbs that say nothing without an object.
  light: [do, use, go, keep, be, 做, 办, 来, 用, 写, 干, 搞, using]
  definite: [the, my, your, his, her, their, our]
  indefinite: [
    a, an, me, some, a reminder, a correction, a request, a sample, a dummy, a fake, a made up,
    个, 一个, 一份, 份, 一封, 封, 一张, 张, 一篇, 篇, 一段, 段, 一首, 一条, 一套, 一版, 几个, 一下, 下, 一句, 一家,
    一种, 一款, 一些, 一辆, 一则, 一道, 一本, 一部, 一项, 一组, 一场, 两个, 三个, 五个, 十个, 几条, 几句, 三条, 五条,
    十条, 一列, 一行, 一页, 一栏,
  ]
  # Closes a Chinese request for one piece of work.
  briefly: [下, 一下, 一遍, 一版]
  # Asks for the result, as one piece of work does.
  handover: [发给我, 给我, 发我, 发过来, 发回来]
  universal: [
    all, every, each, any, everything, anything, everyone, everywhere, all our, all of our,
    都, 所有, 全部, 全都, 每, 每个, 每份, 每张, 每条, 每页, 每天, 每周, 每月, 任何, 一切, 均, 都要, 都得, 都需要, 均需,
    均应, 都不许, 都不准, 都不得, 每年, 每季度, 每小时, 每行, 每封,
  ]
  # Comes back.
  recurring: [
    on mondays, on tuesdays, on wednesdays, on thursdays, on fridays, on weekends,
    每天, 每周, 每月, 每年, 每季度, 每小时, 当天,
  ]
  # Gives an order without a verb.
  directive: [
    no, not, only, please, pls, less, fewer, more, shorter, longer, simpler, smaller, bigger, larger, slower, nothing,
    without, it's fine to, it's ok to, it's okay to, feel free to, max, at most, at least,
    要, 得, 需要, 请, 先, 就用, 只, 不用, 不必, 最多, 最少, 至少, 不超过, 不少于, 以内, 为准, 尽量, 直接, 一点, 点儿,
    优先, 少, 多, 就行, 就好, 即可, 就可以了, 一些, 简短, 简洁, 先看, 先查, 先问, 先确认,
  ]
  # Closes a clause that says how little will do.
  enough: [就行, 就行了, 就好, 即可, 就够, 就够了, 就可以了]
  # Opens what would go wrong without the order before it.
  lest: [不然, 要不然, 否则, 省得, 免得, 以免]
  # Opens the rejected half of a contrast.
  denial: [not, 不是]
  # Rules out what follows it.
  negation: [no, 不, 不用, 不必, 少用]
  # Opens or closes a clause that says when a rule applies.
  condition: [
    if, unless, when, whenever, once, whoever, no matter who, regardless of who,
    如果, 要是, 若, 万一, 一旦, 当, 遇到, 碰到, 除非,
  ]
  frame_open: [for, in, on, at, with, before, after, during, while, within, 对于, 对, 关于, 针对, 在, 给, 至于]
  frame_close: [时, 的时候, 前, 之前, 后, 之后, 里, 中, 上, 的话, 方面]
  during: [时, 的时候]
  # Stands before a noun, as those of `frame_open` do.
  preposition: [of, to, from, into, as, by, under, over, without, inside, outside, than, per, through, behind, between]
  # Behind the thing that a request asks for, opens the details of it.
  particulars: [for, about, with, and, that, which, so, because, by, to, from, covering, using, like, based on, before]
  would: [would, wouldn't, were, we'd, 会, 就好了, 岂不]
  prediction: [will, won't, going to, gonna, 会, 将, 将会, 越来越, 肯定, 就能, 就可以, 预计]
  copula: [
    is, are, was, were, isn't, aren't, has, looks, sounds, feels, means, stands for, refers to,
    是, 定在, 改到, 约在, 安排在, 推迟到, 提前到, 指的是,
  ]
  past: [
    was, were, had, did, didn't, wasn't, used to, yesterday, ago, last time, last night, last week, last year,
    last month, saw,
    昨天, 前天, 上次, 上回, 刚才, 刚刚, 已经, 曾经, 以前, 当时, 小时候, 原来, 本来, 结果, 居然, 竟然, 被, 发现, 才,
    上周, 上个月, 去年, 前年, 前几天, 前两天, 前阵子, 昨晚, 反而, 果然, 没想到, 终于,
  ]
  # How things are or feel, which nobody orders.
  state: [
    down, broken, wrong, tired, busy, nice, hard, tough, late, crazy, stuck, asleep, sick, hungry, expensive, done,
    ready, fine, lost, slow, left, go up, go down, goes up, goes down, go wrong, goes wrong, downhill, boring, awful,
    terrible, amazing, fun, funny, happy, sad, lucky, exhausting, annoying, confusing, crash, crashes, crashed, freezes,
    hangs, wrong with, blurry, missing, empty, failing, flaky, red, down again, weird, odd, stale, outdated, gone,
    green, ugly, huge, tiny, unclear, incorrect, invalid, undefined, duplicated, messy, noisy, bad,
    很久, 半天, 好久, 好烦, 很烦, 太慢, 很慢, 好慢, 很卡, 好累, 很累, 好难, 很难, 不见, 打不开, 用不了, 不了, 不上,
    崩溃, 闪退, 忙, 不难, 挺好, 不错, 卡住, 变慢, 变卡, 特别卡, 太贵, 很贵, 没反应, 失效, 坏了, 挂了, 堵, 下雨, 犯困,
    头疼, 白屏, 卡死, 报错了, 出问题, 很糟, 难受, 开心, 后悔, 有你, 涨价, 降价, 没用, 不管用, 没效果, 没区别, 白搭,
    不好使, 挺, 蛮, 真烦, 烦死, 头大, 头都大, 很方便, 真方便, 好多了, 太难, 真难, 不容易, 烦, 很好, 可以了,
  ]
  # Shows that a statement reports a fault.
  trouble: [
    fail, fails, break, breaks, hang, time out, times out, timing out, disappear, disappears, overlap, take, takes,
    look, seem, twice, since, still, suddenly, randomly, sometimes, slowly, complain,
  ]
  # Behind a `linking` verb, tells how things will turn out.
  trend: [
    better, worse, easier, harder, tougher, stronger, weaker, busier, quieter, colder, warmer, hotter, cheaper, dearer,
    brighter, smoother, calmer, tighter, good, great, bad, bleak, promising, uncertain,
  ]
  # Joins a subject to how it is.
  linking: [look, looks, seem, seems, get, gets, feel, feels, become, becomes, be]
  # Verbs and adverbs of what nobody controls. A "must" before one is a guess.
  happening: [
    love, hate, enjoy, know, think, feel, want, wonder, seem, mean, belong, exist, happen, come from, go on, hurt,
    suffer, taste, smell, improve, recover, grow, die, worry, forget, lose, win, run out, break down, fall, rise,
    already, surely, eventually, definitely,
  ]
  # Behind "must be" or "should be", shows a guess.
  guess: [
    out, so, around, over, there, here, back, away, near, cheaper, easier, quicker, warmer, colder, possible, worth,
    lucky, enough, wrong,
  ]
  genitive: [的]
  finished: [了, 啦]
  # Ends the description of an event, so that a following 以后 means "after".
  event_end: [完, 了, 好, 过, 到, 点, 天, 年, 月, 周, 岁, 分钟, 小时, 秒, 号, 日]
  unit: [
    十年, 三年, 五年, 两年, 一年, 半年, 一段时间, 三天, 两天, 一周, 两周, 一个月, 两个月, 三个月, 六个月, 的日子, 的路,
    的事, 的生活, 的发展,
  ]
  # Behind "at", a time of day.
  hour: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]
  # Opens a question; the second kind only before an auxiliary.
  wh: [what, what's, whats, why, how, how's, who, who's, whom, whose, which, whether, which one, when's, where's]
  wh_or_condition: [when, where]
  auxiliary: [
    is, are, was, were, does, did, can, could, should, would, will, shall, must, may, has, isn't, aren't, doesn't,
    didn't, can't, couldn't, shouldn't, wouldn't, won't, do,
  ]
  # A question when it is the last clause by itself.
  tag: [right, correct, eh, huh, thoughts, which one]
  # Verbs that, with "a", commission a piece of work.
  compose: [
    write, draft, make, create, build, generate, design, compose, prepare, plan, find, book, add, implement, give, send,
    写, 做, 画, 生成, 起草, 拟, 出, 设计, 编, 建, 订, 找, 查, 列, 搭, 弄, 整, 来, 加, 发, 排, 拉, 起, 想, 算,
  ]
  # Takes the text that follows as its material.
  quoting: [
    translate, proofread, rewrite, rephrase, reword, paraphrase, summarise, summarize, polish, classify, explain,
    analyse, analyze, edit, 翻译, 翻成, 译成, 润色, 改写, 校对, 总结, 分析, 解释, 分类, 扩写, 续写, 仿写,
  ]
  # Verbs that ask for an answer or a new thing.
  seeking: [
    find, list, search, count, describe, suggest, recommend, compare, calculate, identify, display, print, brainstorm,
    delete, remove, fix, implement, create, generate, show, look for, replace, rename, convert, move, merge, update,
    upgrade, install, compress, make, export, follow up, look up,
    列举, 列出, 描述, 介绍, 推荐, 比较, 对比, 计算, 统计, 判断, 提取, 编写, 撰写, 生成, 写出, 给出, 回答, 找出, 整理,
    汇总, 策划, 简述, 查询, 搜索, 设计, 列举出, 分析, 制定, 提供, 提出, 修复, 删掉, 导出, 找, 核对, 检查, 证明, 求解,
    打开, 播放,
  ]
  # Verbs whose object lies in the future.
  foresee: [estimate, forecast, predict, project, model, plan, outline, assess]
  disposal: [把, 将, 给]
  # Before a person, makes that person the one spoken to.
  towards: [跟, 和, 对, 向, 同]
  use: [use, 用, 使用, 采用]
  # Verbs that say how a thing is done, where most say what to do.
  manner: [
    use, prefer, favor, favour, keep, follow, treat, name, prefix, suffix, indent, wrap, put, place, write, pin, store,
    log, spell, format, quote, cite, end, start, begin, sign, address, cc, bcc, round, limit, cap, answer, reply,
    respond, include, capitalise, capitalize, express, squash, rebase, document, annotate, mock, raise, throw, return,
    handle, validate, label, attach, say, call, deploy, group, order, import, declare, define, commit, run, talk, speak,
    report, present, leave, separate, mark, tag, schedule, go easy on, book, sort, touch,
    用, 使用, 采用, 保留, 保持, 按, 按照, 放, 放在, 放到, 抄送, 密送, 注明, 标, 标注, 标明, 标出, 标上, 标红, 加粗, 带,
    带上, 附, 附上, 加上, 写成, 写上, 写明, 写清, 写清楚, 写在, 写全, 写全称, 称呼, 命名, 精确到, 四舍五入, 取整,
    存到, 存放, 对齐, 居中, 署名, 为单位, 排在, 留出, 预留, 避开, 走, 脱敏, 打码, 加密, 写, 加, 选, 订, 含, 默认, 提前,
    设为, 设置为, 排除, 去掉, 列明, 留, 坐, 少用, 多用,
  ]
  # Behind a kind of thing, says how it is made or where it belongs.
  uses: [
    use, uses, go in, goes in, go into, goes into, go under, goes under, go to, go through, goes through, go out, go at,
    go on top, go next to, go first, go last, live in, lives in, live under, lives under, live next to, belong, belongs,
    follow, follows, start with, starts with, begin with, end with, ends with, end in, stay, stays, come first,
    comes first, come from, comes from, look like, sit in, sit next to, include, includes, contain, carry, open with, opens with,
    default to, defaults to, link to, link back, expire, exclude, excludes, target, come off, branch off, come before,
    go before, go after, starts in, starts on,
  ]
  # Participles that do not end in -ed.
  written: [written, shown, given, sent, kept, paid, spelt, built, drawn, made, done, run, cut, split]
  # Sets a bound or a degree.
  limit: [
    控制在, 不超过, 不少于, 最多, 最少, 至少, 以内, 之内, 简短, 简洁, 简短点, 简洁点, 正式一点, 客气一点, 简短一点,
    简洁一点, 正式点, 客气点, 口语化, 言简意赅, 不小于, 不大于, 不低于, 不高于, 不晚于, 不早于, 通俗, 简明,
  ]
  # Names a way of writing, which is hardly ever chosen for one occasion.
  style: [
    snake_case, upper_snake,
    snake case, camelcase, camel case, pascalcase, pascal case, kebab case, lowercase, lower case, uppercase,
    upper case, all caps, title case, sentence case, plural, singular, imperative, present tense, past tense,
    active voice, passive voice, utc, iso, cents, space indent, space indents, space indentation, spaces, tabs,
    single quotes, double quotes, semicolons, trailing commas, oxford comma, oxford commas, british spelling,
    american spelling, british english, american english, us english, uk english, metric units, bullet points,
    plain text, line length, conventional commits, append only, read only, off limits, decimal places, alphabetical,
    alphabetically, hour time, hour clock, chronological,
    全称, 简称, 大写, 小写, 空格, 千分位, 宋体, 黑体, 仿宋, 楷体, 微软雅黑, 位小数, 驼峰, 下划线, 小时制, 万元, 全角,
    半角, 阿拉伯数字, 敬语, 书面语, 短句, 北京时间, 含税, 不含税,
  ]
  # Verbs of things that an assistant can be told to do.
  action: [
    abbreviate, accept, add, address, adjust, adopt, alert, align, allow, alphabetise, alphabetize, alter, analyse,
    analyze, annotate, anonymise, anonymize, answer, apologise, apologize, appear, append, apply, approve, archive,
    arrange, ask, assign, assume, attach, audit, auto, avoid, back, base, bcc, be, begin, bill, block, blur, bold, book,
    break, brief, bring, budget, build, bullet, bump, bundle, cache, calculate, call, cancel, cap, capitalise,
    capitalize, capture, carry, catch, cc, center, centre, change, charge, chase, check, choose, cite, clarify,
    classify, clean, clear, close, code, collect, color, colour, combine, comment, commit, compare, compile, comply,
    compose, compress, compute, configure, confirm, conform, consult, contact, convert, cook, copy, count, cover,
    create, credit, crop, cross, cut, date, deduct, dedupe, deduplicate, default, define, delete, deliver, deploy,
    describe, design, disable, disclose, display, disturb, divide, do, document, double, download, draft, draw, drop,
    dump, duplicate, echo, edit, elaborate, email, embed, emphasise, emphasize, enable, enclose, encode, encourage,
    encrypt, end, enter, escalate, escape, estimate, exceed, exclude, execute, expand, explain, export, expose, express,
    extract, fabricate, fail, favor, favour, fetch, file, fill, filter, find, finish, fix, flag, follow, force, format,
    forward, frame, freeze, generate, get, give, go, grade, greet, group, guess, handle, hard, hardcode, hedge, hide,
    highlight, hold, hyphenate, ignore, implement, import, include, indent, index, inform, initial, inline, insert,
    install, interrupt, invent, invite, invoice, italicise, italicize, join, keep, label, launch, lay, lead, leak,
    leave, lecture, let, limit, link, lint, list, live, load, localise, localize, lock, log, look, lowercase, mail,
    make, map, mark, mask, match, measure, mention, merge, message, minify, mirror, mix, mock, modify, monitor, move,
    multiply, mute, name, nest, normalise, normalize, note, notify, number, offer, omit, open, opt, order, organise,
    organize, outline, output, override, overwrite, pack, pad, paginate, paraphrase, park, parse, pass, paste, pause,
    pay, phrase, pick, pin, ping, place, plan, plot, pluralize, point, polish, post, praise, prefer, prefix, prepare,
    prepend, present, preserve, preview, price, print, prioritise, prioritize, promise, prompt, proofread, propose,
    provide, provision, prune, publish, pull, purge, push, put, quarantine, query, quote, raise, rank, rate, read,
    rebase, recap, recheck, recommend, reconcile, record, redact, redo, reduce, refer, reference, reformat, refresh,
    refund, regenerate, register, reject, release, remake, remind, remove, rename, render, reorder, repeat, rephrase,
    replace, reply, report, repost, reprint, request, require, rerun, reschedule, resend, reserve, reset, resize,
    resolve, respond, restart, restore, retain, retry, return, reuse, reveal, revert, review, reword, rewrite, rotate,
    round, route, run, rush, sample, sanitise, sanitize, save, say, scale, scan, schedule, score, screen, search, seat,
    select, send, separate, serve, set, shade, share, ship, shorten, shout, show, sign, simplify, sit, size, skip,
    slice, snapshot, sort, source, space, speak, specify, spell, spellcheck, split, squash, stage, stamp, stand, start,
    state, stay, stick, store, strip, submit, substitute, subtract, suffix, suggest, sum, summarise, summarize, supply,
    suppress, surface, swallow, swap, switch, sync, tag, take, talk, tell, test, text, throw, tick, tidy, title, total,
    touch, track, trade, transcribe, transfer, translate, treat, trigger, trim, truncate, trust, turn, tweak, type,
    underline, unwrap, update, upgrade, upload, uppercase, use, validate, vary, verify, version, view, wait, waive,
    warn, watermark, weigh, weight, withhold, work, wrap, write, zip,
    用, 使用, 采用, 写, 写成, 写上, 写明, 写清, 写清楚, 加, 加上, 添加, 加粗, 带, 带上, 附, 附上, 附带, 放, 放在, 放到,
    发, 发送, 发给, 抄送, 按, 按照, 保留, 保持, 保存, 存, 存成, 标, 标注, 标明, 标出, 标记, 注明, 备注, 说明, 列, 列出,
    排, 排序, 排除, 改, 修改, 换, 删, 删除, 删掉, 去掉, 隐藏, 显示, 展示, 输出, 导出, 导入, 打印, 生成, 创建, 提交,
    推送, 合并, 部署, 发布, 上传, 下载, 备份, 压缩, 加密, 脱敏, 检查, 核对, 校验, 验证, 确认, 测试, 运行, 跑, 执行,
    调用, 返回, 记录, 登记, 填, 填写, 选, 选择, 叫, 称呼, 命名, 翻译, 翻成, 转, 转成, 转换, 回复, 回答, 告诉, 问, 通知,
    提醒, 控制, 限制, 设, 设置, 设为, 取, 算, 计算, 统计, 汇总, 整理, 总结, 分析, 解释, 画, 做, 给, 给出, 提供, 包含,
    包括, 出现, 引用, 缩进, 对齐, 居中, 换行, 分, 分开, 拆, 拆分, 区分, 签, 签字, 盖章, 审批, 审核, 报销, 结算, 计价,
    订, 预订, 安排, 留, 预留, 省略, 跳过, 覆盖, 更新, 同步, 清理, 关闭, 开启, 处理, 遵守, 遵循, 走, 经过, 通过, 补,
    补充, 拍照, 归档, 编, 编造, 猜, 动, 推荐, 介绍, 起草, 拟, 设计, 查, 找, 润色, 改写, 校对, 调整, 优化, 修复, 实现,
    写入, 当成, 视为, 打, 贴, 配, 注释, 精确到, 四舍五入, 以, 开始, 开头, 结尾, 置顶, 加载, 缓存, 重试, 重启, 回滚, 抛,
    抛出, 捕获, 声明, 定义, 封装, 继承, 引入, 安装, 升级, 锁定, 绑定, 关联, 校准, 消毒, 佩戴, 冷藏, 称重, 清点, 盘点,
    复核, 核实, 评审, 报备, 上报, 汇报, 申请, 批准, 签名, 署名, 落款, 扫描, 装订, 编号, 分组, 分类, 分页, 筛选, 过滤,
    去重, 取整, 换算, 折算, 扣除, 剔除, 计入, 大写, 小写, 斜体, 标红, 高亮, 体现, 突出, 区别, 遮挡, 打码, 匿名, 转发,
    转给, 交给, 提前, 避开, 优先, 沿用, 参照, 参考, 对照, 符合, 满足, 达到, 一致, 说清, 讲清, 写在, 存放, 存到, 录入,
    收取, 支付, 开具, 邀请, 联系, 告知, 询问, 征得, 表示, 呈现, 描述, 排版, 排列, 缩写, 替换, 传, 交, 留下, 省掉, 译为,
    译成, 答复, 读, 读取, 打包, 发货, 催, 抄, 拼, 拼接, 摆, 挂, 盖, 塞, 夹, 插入, 嵌入, 缩放, 裁剪, 过一遍, 复查, 留意,
    核算, 扣, 收, 付, 报, 买, 采购, 预约, 打卡, 请示, 说一声, 打招呼, 置底, 写到, 记到, 放进, 列明, 注上, 补上, 含,
    附在, 占, 锁, 准备, 减, 减少, 减半, 增加, 加倍, 降低, 提高, 缩短, 延长, 精简, 简化, 收集, 挑, 煮, 炒, 蒸, 烤, 洗,
    拍, 剪, 寄, 送, 审, 盯, 避, 躲, 停, 聚焦, 侧重, 忽略, 屏蔽, 禁用, 启用, 关掉, 打开, 取消, 移到, 挪到, 归到, 并入,
    分配, 指派, 抽查, 巡检, 回访, 跟进, 拒绝, 预估, 估算, 演练, 隔离, 策划, 修, 切换, 兑换, 切换成, 转换成, 兑换成,
    重做, 重写, 重算, 重发, 先看, 先查, 先问, 先确认, 标上, 冻结,
  ]
