"""The toy role's binding, and subjects for it."""

import os
import threading
import time

from mse_conform.child.binding import find


class Binding:
    def __init__(self, kit, name):
        self.kit, self.factory = kit, find(name)

    def capabilities(self):
        return ["shout"] * hasattr(self.factory, "shout")

    def handle(self, method, params):
        if method == "start":
            self.subject = self.factory(lambda word: self.kit.call("lookup", {"word": word}))
            return None
        return getattr(self.subject, method)(params["word"])


class Right:
    def __init__(self, lookup):
        self.lookup = lookup

    def say(self, word):
        return self.lookup(word)


class Shouts(Right):
    def shout(self, word):
        print("logs are harmless here")
        return word.upper()


class Patient(Right):
    def say(self, word):
        found = []
        timer = threading.Timer(20, lambda: found.append(self.lookup(word)))
        timer.start()
        time.sleep(10)
        timer.join()
        return found[0]


class Trapped(Right):
    def say(self, word):
        return "\x1b[2Jgotcha" if word == "trap" else self.lookup(word)


class Forgetful(Right):
    def say(self, word):
        self.lookup(word)
        return self.lookup(word)


class Crashes(Right):
    def say(self, word):
        os._exit(3)
