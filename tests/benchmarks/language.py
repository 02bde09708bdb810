"""How the cost of capture and recall grows with a prompt's length. Exits 1 when a shape misses the target.

usage: python tests/benchmarks/language.py [ROUNDS]
"""

import gc
import itertools
import random
import sys
import time
from statistics import median

from mse_ref.core.language import keys
from mse_ref.core.language.capture import find_correction
from mse_ref.core.language.gates import judge
from mse_ref.core.language.keys import analyse

LONGEST, MOST = 32_768, 12
LESSONS = ("Write the invoice total with its currency code", "发票金额保留两位小数")
_chance = random.Random(0)
# An opening, then a piece that is repeated to fill the prompt.
SHAPES = {
    "English prose": ("", "We sent the invoice on Monday and the customer paid. Please export the totals. "),
    "Chinese prose": ("", "上周的发票已经寄出，客户还没有付款。帮我导出金额。"),
    "random Chinese": ("", "".join(chr(_chance.randrange(0x4E00, 0x9FA5)) for _ in range(LONGEST))),
    "one word": ("", "a"),
    "two words in turn": ("", "invoice list "),
    "one endless rule": ("from now on ", "always check the invoice total and "),
    "one endless Chinese rule": ("以后", "发票必须写金额"),
    "markers alone": ("", "never always must "),
    "fillers before a marker": ("", "ok so and but never "),
    "clauses of one rule": ("from now on ", "check totals, "),
    "bare markers as clauses": ("", "remember, "),
    "Chinese markers as clauses": ("", "以后，"),
    "conditions": ("", "if it rains, "),
    "unsafe rules": ("", "From now on use https://a.example/x. "),
    "relayed speech": ("never ", "he said she said "),
    "reported nouns": ("never ", "log output "),
    "one-offs and rules": ("", "这次先这样以后"),
    "questions": ("", "should we always round? "),
    "requests": ("", "export the invoice total, "),
    "labels": ("", "log: never "),
    "open quotes": ("never ", "“ ‘ 「 《 "),
    "apostrophes": ("never ", " 'a"),
    "spaces": ("never", " "),
    "line breaks": ("always round", "\n"),
    "punctuation": ("always round", ".,;:"),
    "full stops": ("always round", "."),
    "digits": ("always round ", "1,"),
    "combining marks": ("never a", "\u0301\u0316"),
}
_serial = itertools.count()


def fresh(opening, piece, length):
    """A prompt that no cache has seen."""
    serial = next(_serial)
    start = serial * length % len(piece) if len(piece) >= LONGEST else 0
    return (opening + (piece * (length // len(piece) + 2))[start:])[: length - 8] + f"x{serial:07}"


def seconds(shape, length, count):
    """The mean CPU time of `count` prompts."""
    prompts = [fresh(*shape, length) for _ in range(count)]
    gc.collect()
    start = time.process_time()
    for prompt in prompts:
        # The requests of two fresh prompts can still be the same text.
        keys._analyse_short.cache_clear()
        keys._analyse_long.cache_clear()
        find_correction(prompt)
        for lesson in LESSONS:
            judge(analyse(prompt), analyse(lesson))
    find_correction("")  # Frees the last prompt's analysis, which is part of its cost.
    return (time.process_time() - start) / count


def main(rounds=7):
    missed = False
    for name, shape in SHAPES.items():
        # Ten short prompts take as long as one long one, so that a busy machine disturbs both alike.
        samples = [(seconds(shape, LONGEST // 10, 10), seconds(shape, LONGEST, 1)) for _ in range(rounds)]
        long, ratio = median(long for _, long in samples), median(long / short for short, long in samples)
        missed |= ratio > MOST
        print(f"{name:28} {long * 1000:7.2f} ms  {ratio:5.1f} x a tenth (at most {MOST}){'  MISSED' * (ratio > MOST)}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
