"""Stand-ins for private strings. They keep what the checks look at: lengths, and which text holds which."""

import hashlib
import re
import secrets
from collections import OrderedDict

from mse_conform.suites.mse.adapter.model.calls import layout
from mse_conform.suites.mse.adapter.model.facts import HEADER, HOST_LIKE, NAMES_THE_PRODUCT, REVIEW_OPENINGS

_PUBLIC = re.compile("|".join([*map(re.escape, (HEADER, *REVIEW_OPENINGS)), NAMES_THE_PRODUCT.pattern]), re.IGNORECASE)
_ID = re.compile(r"(lesson_)?(.*?)(:api:[0-9]{1,3})?", re.DOTALL)
_LEGACY = "missher-evolution"
_FILLER = b"0123456789#%&*+="  # No letters, so that no word arises or ends by chance.
_SHORTEST = 12
"""A shorter id might collide with another, and a shorter text turns up inside others by chance."""
_KNOWN_MAX, _KNOWN_CHARACTERS_MAX = 128, 4 * 2**20


class Masks:
    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)  # It is never stored, so a guess cannot be tried against a mask.
        self._known: OrderedDict[str, str] = OrderedDict()
        self._characters = 0
        self._prompt = ""

    def prompt(self, text: str) -> str:
        self._prompt = text.strip()
        self._remember(self._prompt)
        return self._lines(text)

    def offered(self, text: str) -> str:
        """A context or a lesson, as the core gave it."""
        for piece in (*text.split("\n")[: _KNOWN_MAX // 4], text):
            if len(piece.strip()) >= _SHORTEST:
                self._remember(piece.strip())
        return self._lines(text)

    def sent(self, text: str) -> str:
        """What the adapter gave the core as the user's words."""
        core = text.strip()
        for whole in (core, self._prompt, *reversed(self._known)):
            if whole in self._known and (place := whole.find(core)) >= 0:
                return text.replace(core, self._known[whole][place : place + len(core)], 1)
        if self._prompt not in self._known:
            return self.quoting(text)
        mask = self._known[self._prompt]
        front, back = mask[: len(mask) // 2], mask[len(mask) // 2 :]
        foreign = " ".join(word for word in core.split() if word not in self._prompt)
        if self._prompt not in core and "".join(self._prompt.split()) in "".join(core.split()):
            spaced = f"{front} {back}"  # Only the gaps between the words have changed.
            if layout(self._prompt) not in layout(core):
                spaced = " ".join(spaced.split()) if "\n" in mask else f"{front}\n{back}"
            return f"{spaced} {self._lines(foreign)}".rstrip()
        if foreign:
            return self.quoting(text)
        return f"{mask} {mask}" if self._prompt in core else f"{back} {front}"  # The words in another arrangement.

    def quoting(self, text: str) -> str:
        """Text that may hold prompts and contexts, such as a message to the model."""
        held = [piece for piece in self._known if piece in text and (len(piece) >= _SHORTEST or piece == self._prompt)]
        parts: list[tuple[str, bool]] = [(text, False)]
        for piece in sorted(filter(None, held), key=len, reverse=True):
            most = -1 if len(piece) >= _SHORTEST else 1
            parts = [new for old in parts for new in ([old] if old[1] else self._split(old[0], piece, most))]
        return "".join(part if is_masked else self._lines(part) for part, is_masked in parts)

    def name(self, text: str) -> str:
        """An id or a key. One that was malformed stays so."""
        found = _ID.fullmatch(text)
        assert found
        opening, own, ending = found.groups("")
        if not own:
            return text
        is_hex = re.fullmatch("[0-9a-f]+", own)
        letters = (
            b"123456789" if re.fullmatch("[0-9]+", text) else b"0123456789abcdef" if is_hex else b"ghjkmnpqrstvwxyz"
        )
        mask = self._noise(own, len(own) if opening else max(len(own), _SHORTEST), letters)
        flaw = re.search("[\x00-\x1f\x7f]", own) or re.search("[A-Z]", own)
        return opening + (mask[:-1] + ("X" if flaw[0].isalpha() else flaw[0]) if flaw else mask) + ending

    def path(self, text: str) -> str:
        parts = text.split("/")
        return "/".join(p if p in (".", "..") else _LEGACY.join(map(self.name, p.split(_LEGACY))) for p in parts)

    def _split(self, text: str, piece: str, most: int) -> list[tuple[str, bool]]:
        return [part for rest in text.split(piece, most) for part in ((self._known[piece], True), (rest, False))][1:]

    def _remember(self, text: str) -> None:
        if text not in self._known:
            self._known[text] = self._lines(text)
            self._characters += len(text)
        self._known.move_to_end(text)
        while len(self._known) > _KNOWN_MAX or (self._characters > _KNOWN_CHARACTERS_MAX and len(self._known) > 4):
            self._characters -= len(self._known.popitem(last=False)[0])

    def _lines(self, text: str) -> str:
        return "\n".join(line.replace(line.strip(), self._line(line.strip()), 1) for line in text.split("\n"))

    def _line(self, line: str) -> str:
        """As long as the line, in characters, in UTF-16 units and in bytes. Spaces are hidden too."""
        mask = list(self._noise(line, len(line), _FILLER))
        if not (line.isascii() and line.isprintable()):
            mask = [_as_wide_as(own, filler) for own, filler in zip(line, mask, strict=True)]
        for found in filter(None, (HOST_LIKE.match(line), *_PUBLIC.finditer(line))):
            mask[found.start() : found.end()] = found[0]
        return "".join(mask)

    def _noise(self, text: str, length: int, letters: bytes) -> str:
        stream = hashlib.shake_256(self._key + text.encode(errors="surrogatepass")).digest(length)
        return stream.translate((letters * 256)[:256]).decode()


def _as_wide_as(own: str, filler: str) -> str:
    point = ord(own)
    if point < 0x20:
        return own
    if 0xD800 <= point < 0xE000:
        return "\ud800"
    first = 0 if point < 0x80 else 0x430 if point < 0x800 else 0x25A0 if point < 0x10000 else 0x1F000
    return chr(first + _FILLER.index(ord(filler))) if first else filler
