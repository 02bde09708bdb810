# Words that are no topic. A word in a group of terms.yaml belongs to that group, whatever this file says.
version: 1
# Dropped.
function_words: [
  a, an, the, and, or, but, nor, so, if, then, than, as, of, to, in, on, at, by, for, from, with, without, within, into,
  onto, over, under, up, down, out, off, about, above, below, between, through, during, before, after, against, per,
  via, across, around, along, among, upon, is, am, are, was, were, be, been, being, do, does, did, done, doing, have,
  has, had, having, will, would, shall, should, can, could, may, might, must, it, its, this, that, these, those, there,
  here, i, me, my, mine, we, us, our, ours, you, your, yours, he, him, his, she, her, hers, they, them, their, theirs,
  who, whom, whose, which, what, when, where, why, how, not, no, yes, each, any, some, such, also, too, very, just,
  please, pls, let, because, while, until, unless, whether, either, neither, both, don, doesn, didn, isn, aren, wasn,
  weren, won, wouldn, couldn, shouldn, haven, hasn, dont, doesnt, didnt, isnt, cant, wont, im, ive, thats, whats, lets,
  ok, okay, etc,
  我们, 你们, 他们, 她们, 它们, 咱们, 大家, 自己, 这个, 那个, 这些, 那些, 这里, 那里, 这样, 那样, 这么, 那么, 这种,
  那种, 这边, 那边, 什么, 怎么, 怎样, 怎么样, 怎么办, 如何, 为什么, 为啥, 哪里, 哪些, 哪个, 是否, 可以, 能够, 应该,
  应当, 必须, 务必, 一定, 需要, 不要, 不能, 不用, 不得, 不许, 禁止, 没有, 不是, 就是, 还是, 或者, 以及, 并且, 而且,
  但是, 不过, 可是, 因为, 所以, 如果, 要是, 虽然, 然后, 另外, 还有, 而不是, 关于, 对于, 根据, 按照, 通过, 为了, 除了,
  以后, 今后, 下次, 之后, 之前, 以前, 现在, 时候, 已经, 正在, 一下, 一些, 一点, 一起, 一直, 帮我, 帮忙, 麻烦, 谢谢,
  记住, 记得, 注意, 统一, 一律, 所有, 全部, 每个, 每次, 任何, 其他, 其中, 里面, 上面, 下面, 前面, 后面, 的话, 非常,
  特别, 比较, 有点, 真的, 其实, 可能, 大概, 顺便, 尽量,
]
# A Chinese word made of these characters alone is dropped, and they never join an unknown word.
function_characters: 的地得了着过吗呢吧啊呀哈哦嘛啦我你您他她它们咱这那哪谁啥每各某该此其之是在有没不别无非要会能可想请帮让叫被把将给对从向往到于为以和与及或跟同并而但就都也还又再才只很太更最挺先后前里外上下中内时一二两三四五六七八九十百千万几半多少些个份张条段篇封首批次回遍种位件套项块只本台道点儿么来去做写看用发改加弄搞整拉列出起成好完掉按说算找查画放带拿换补理排建配选填留照刚快新旧大小第
# Generic actions, qualities, times and filler nouns. They support a topic but never make one.
weak: [
  now, every, all, always, never, ever, again, anymore, next, last, first, second, third, new, old, good, bad, better,
  best, big, small, large, little, long, short, quick, quickly, simple, easy, hard, more, most, less, least, many, much,
  few, several, other, another, same, different, own, whole, full, only, even, still, already, really, actually, maybe,
  probably, exactly, instead, rather, else, once, twice, soon, later, early, earlier, recent, recently, latest, current,
  currently, today, tomorrow, yesterday, tonight, morning, afternoon, evening, day, week, weekend, month, quarter, year,
  hour, ago, one, two, three, four, five, six, seven, eight, nine, ten, twenty, thirty, hundred, thousand, half, couple,
  bit, lot, thing, stuff, something, anything, everything, nothing, someone, everyone, people, way, kind, part, piece,
  item, case, point, side, end, top, bottom, front, back, right, wrong, sure, ready, fine, nice, great, proper,
  properly, possible, important, main, basic, general, specific, clear, thanks, thank, hello, hi, hey, need, want, like,
  know, think, see, look, looking, try, help, get, got, give, gave, given, take, took, taken, put, go, went, going,
  gone, come, came, keep, kept, say, said, tell, told, ask, find, found, work, start, begin, finish, stop, continue,
  run, ran, set, turn, move, bring, leave, stay, follow, include, contain, mention, state, provide, apply, avoid,
  ensure, remember, forget, note, mean, seem, feel, happen, pick, choose, open, close, fill, type, redo, tidy, clean,
  pull, throw, prepare, plan, arrange, organise, organize, explain, describe, suggest, recommend, figure, together,
  based, using, future, forward, info, information, detail, content, result, problem, question, idea, owe, kick, whip,
  knock, wrap, deal, walk, lay, drop, fresh, usual, typical, possibly, ideally, asap, monday, tuesday, wednesday,
  thursday, friday, saturday, sunday, noon, night, nightly, overnight, collect, gather, fetch, browse, select, mark,
  preview, launch, enter, join, combine, rewrite, rework, shorten, extend, correct,
  今天, 明天, 昨天, 今晚, 上午, 下午, 晚上, 早上, 本周, 这周, 上周, 下周, 周末, 本月, 上月, 下月, 上个月, 下个月,
  这个月, 今年, 去年, 明年, 月底, 最近, 最新, 最后, 首先, 目前, 当前, 刚才, 刚刚, 马上, 尽快, 提前, 及时, 直接, 简单,
  详细, 具体, 清楚, 完整, 正确, 重要, 主要, 基本, 一般, 普通, 合适, 不错, 好看, 重新, 再次, 继续, 开始, 结束, 完成,
  进行, 准备, 打算, 希望, 觉得, 知道, 看看, 试试, 想要, 喜欢, 告诉, 给出, 提供, 包含, 包括, 出现, 保持, 避免, 确保,
  保证, 写明, 写清, 注明, 标明, 标出, 列出, 说明, 解释, 介绍, 推荐, 建议, 安排, 选择, 填写, 打开, 关闭, 设计, 制作,
  实现, 东西, 事情, 情况, 问题, 内容, 信息, 结果, 部分, 方面, 方式, 地方, 相关, 有关, 对应, 一样, 不同, 左右, 以上,
  以下, 以内, 超过, 至少, 最多, 开头, 结尾, 末尾, 里边, 几项, 要求, 解读, 看下, 出来, 起来, 上去, 下来, 过来, 一遍,
  周一, 周二, 周三, 周四, 周五, 周六, 周日, 下班, 赶紧, 随便, 帮着, 弄好, 搞定, 这批, 一批, 几条, 重点, 收集, 汇集,
  获取, 查找, 寻找, 查阅, 浏览, 补全, 完善, 更正, 修正, 规划, 制定, 拟定, 组织, 执行, 运行, 启动, 停止, 移动, 插入,
  替代, 挑选, 标记, 标注, 预览, 收拾,
]
# Weak alone, but a topic directly behind another: "guest list", "floor plan".
compound_heads: [list, lists, plan, plans, note, notes, case, cases, question, questions, result, results, item, items]
# Words with an everyday sense and a technical one. Sharing only these takes more evidence.
ambiguous: [
  agent, apple, bean, board, branch, bridge, bucket, bug, cell, chart, class, cloud, cluster, column, container, cookie,
  cursor, deck, driver, engine, environment, field, fork, frame, image, interest, java, key, kernel, leak, library,
  lock, memory, model, monitor, mouse, nest, node, order, package, patch, patient, pipe, pipeline, pool, port, python,
  queue, rate, root, ruby, rust, script, seed, server, shell, socket, spring, stack, stock, stream, string, swift,
  table, terminal, thread, token, train, tree, trunk, virus, window, worker, worm, anchor, application, architecture,
  argument, array, balance, bank, batch, block, bond, boot, bundle, cache, canvas, capital, card, channel, charge, chip,
  club, coach, commit, console, court, cover, crash, credit, deposit, draft, drive, element, exercise, fan, feature,
  feed, firewall, flag, form, function, gateway, grade, hook, host, index, issue, jam, lead, legend, load, log, margin,
  mask, match, menu, mood, net, organ, palette, pitch, plant, platform, plot, power, press, program, property, rack,
  release, resolution, return, route, sandbox, scale, session, sheet, shift, slide, sprint, stage, stamp, store,
  support, switch, tab, tag, ticket, traffic, unit, volume, watch, web, weight, message, job, performance, security,
  service, source, suit, track, trigger, view, wire, yield, bus, circuit, mine, mole, pen, ring, rock, seal, spam, tank,
  tip, toast, name, language, background, number,
  容器, 镜像, 窗口, 分支, 模型, 苹果, 小米, 病毒, 接口, 仓库, 流量, 队列, 环境, 健康, 节点, 管道, 种子, 框架, 驱动,
  终端, 水印, 杠杆, 木马, 补丁, 后台, 前台, 对象, 通道, 引擎, 桌面, 菜单, 组件, 防火墙, 沙箱, 脚本, 代理, 路由, 进程,
  线程, 导航, 画像, 流水, 泄漏, 清洗, 投放, 端口, 钩子, 插件, 网关, 入口, 主题, 标签, 指针, 架构, 生态, 平台, 渠道,
  分区, 迁移, 负载, 压力, 内核, 缓冲, 继承, 封装, 注入, 握手, 心跳, 僵尸, 爬虫, 瓶颈, 漏斗, 灰度, 瀑布, 埋点, 打包,
  单位, 元素, 周期, 水分, 大盘, 底盘, 频道, 令牌, 会话,
]
