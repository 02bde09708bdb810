# Preferences that hold one value at a time, so that a second value is a conflict or a replacement.
# A rule fills a slot only when it says nothing else. Any other rule is stored on its own.
version: 1
slots:
  report.currency:
    values:
      CNY: [人民币, cny, rmb, yuan, renminbi]
      USD: [美元, 美金, usd, dollars, us dollars]
      HKD: [港币, 港元, hkd, hong kong dollars]
      JPY: [日元, 日币, jpy, yen, japanese yen]
      EUR: [欧元, eur, euro, euros]
    # Wording that chooses the value.
    selection: [用, 使用, 采用, 按, 按照, 以, 为, 改用, 换用, 改成, 改为, 换成, 改回, 换回, 改按, 结算, 计价, 计算, 显示, 表示, 为准, use, in, to]
    # What the slot is about. A short qualifier may come before it.
    subjects: [报表, 报告, report, reports]
    # Words that add nothing to the choice.
    neutral: [
      金额, 币种, 货币, 单位, 的, 里, 中, 默认, 所有, 全部, 都, 要, 应该, 必须, 统一, 一律, 永远, 还是, 就, 请, 把, 来, 进行, 作为, 我们, 了, 吧,
      以后, 今后, 往后, 下次, 从现在起, 从现在开始, 从今天起,
      amount, amounts, currency, the, our, all, every, for, as, be, must, should, always, please, show, settle, switch,
      change, instead, from now on, going forward, in future, next time,
    ]
    # A value behind one of these is the one given up.
    rejection: [不, 不要, 不用, 不再, 不要再, 别, 别再, 不能, 而不是, 不是, not, never, don't, instead of, rather than]
