"""Words that punctuation or a change of script would take apart: emoji, compounds and links.

The patterns are for folded text, and mean the same to Python and to DuckDB.
"""

import re
from functools import cache, cached_property

from sqlfs.settings import TextOptions
from sqlfs.text.folding import BREAK, HAN

#: Stands in a text where a whole was taken out.
HOLE = "\x02"

#: What may stand inside a compound or a link.
_JOINTS = "'+#&@.:/?=%~_-"
#: The blocks of pictographs. They include characters that are newer than Python's tables.
_PICTURES = (
    "\u231a\u231b\u23e9-\u23fa\u2600-\u2775\u2794-\u27bf\u2b05-\u2b07\u2b50\u2b55"
    "\U0001f004\U0001f18e\U0001f191-\U0001f19a\U0001f300-\U0001faff"
)
_FLAGS, _TONES, _TAGS = "\U0001f1e6-\U0001f1ff", "\U0001f3fb-\U0001f3ff", "\U000e0020-\U000e007f"

_ONE_EMOJI = f"[{_PICTURES}][{_TONES}{_TAGS}]*"
_EMOJI = f"[{_FLAGS}]{{1,2}}|{_ONE_EMOJI}(?:\u200d{_ONE_EMOJI})*"
_LINKS = (
    r"(?:(?:https?|ftp)://|www\.)[a-z0-9+#&@.:/?=%~_-]*[a-z0-9/]",
    r"[a-z0-9][a-z0-9._+-]{0,63}@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}",
)
_COMPOUNDS = (
    r"[a-z]+(?:'[a-z]+)+",
    r"[a-z]\+\+[0-9]*",
    r"[cf]#",
    r"[a-z]+-[0-9][a-z0-9]*",
    r"[a-z]{1,2}&[a-z]{1,2}\b",
)
#: The entries of jieba's dictionary that mix Latin letters and Chinese, in lower case.
MIXED_WORDS = re.findall(
    r"\S+",
    """4s店 aa制 ab型 a型 a座 a股 a轮 bb机 bp机 b型 b座 b股 b超 b轮 call机 cd机 cd盒 c座 c盘
    c语言 d座 d版 d盘 e化 e座 e盘 e通 f座 f盘 g盘 h盘 h股 ic卡 ip卡 ip地址 ip电话 i盘 k党
    k歌之王 n年 o型 pc机 ph值 qq号 q版 rss订阅 sim卡 t台 t型台 t恤 t恤衫 t盘 u盘 visa卡 x光
    x光线 x射线 z盘 大s 小s 江南style 阿q""",
)
_BREAKING = str.maketrans(dict.fromkeys(_JOINTS, BREAK))


def patterns(options: TextOptions) -> tuple[list[str], list[str]]:
    """The wholes that start where a word does, and those that start anywhere."""
    words, anywhere = list(_LINKS) * options.follows("links"), [_EMOJI] * options.follows("emoji")
    if options.follows("compounds"):
        words += _COMPOUNDS
        for word in sorted(MIXED_WORDS, key=len, reverse=True) * (options.tokenizer == "auto"):
            if word[0].isascii():
                words.append(word)
            else:
                anywhere.append(rf"{word}\b")
    return words, anywhere


class Wholes:
    """Takes the wholes out of a folded text."""

    def __init__(self, options: TextOptions) -> None:
        words, anywhere = (f"(?a:{'|'.join(each) or '(?!)'})" for each in patterns(options))
        self._pattern = rf"(?<![^\W_{HAN}]){words}|{anywhere}"
        #: What folding has to spare for them to be found, as the inside of a pattern's [].
        self.signs = f"{_PICTURES}{_FLAGS}{_TAGS}\u200d" * options.follows("emoji") + _JOINTS

    def take_out(self, folded: str) -> tuple[str, list[str]]:
        """The text with a `HOLE` for each whole and with no sign left; and the wholes."""
        find_clue, last = _clue(folded.isascii()).search, folded.rfind
        parts: list[str] = []
        found: list[str] = []
        taken = searched = 0
        while clue := find_clue(folded, searched):
            start = last("\n", searched, sign := clue.start()) + 1 or searched
            start = last(BREAK, start, sign) + 1 or start
            searched = clue.end()
            for whole in self._whole.finditer(folded, start, searched):
                parts.append(folded[taken : whole.start()])
                found.append(whole[0])
                taken = whole.end()
        rest = f"\n{HOLE}\n".join([*parts, folded[taken:]])
        if rest.isascii():
            return rest.translate(_BREAKING), found
        if "\u200d" in rest or "\U000e007f" in rest:
            rest = re.sub(f"[{_TAGS}\u200d]", "", rest)
        for joint in _JOINTS:
            rest = rest.replace(joint, BREAK)
        return rest, found

    @cached_property
    def _whole(self) -> re.Pattern[str]:
        return re.compile(self._pattern)


@cache
def _clue(is_ascii: bool) -> re.Pattern[str]:
    """From what every whole has in it, to the next break.

    Python finds a set of characters far faster than it tries a pattern at every word.
    """
    signs = r"'+#&@.:\-"
    near = r"(?<=[a-z]['&])[a-z]|(?<=\+)\+|(?<=[cf]#)|(?<=@)|(?<=:)//|(?<=www\.)|(?<=[a-z]-)[0-9]"
    if not is_ascii:
        changes = re.findall(r"(?<=[a-z])[^ a-z]|(?<=[^ -~])[a-z]", " ".join(MIXED_WORDS))
        signs += "\u231a-\u2b55\U0001f000-\U0001faff" + "".join(changes)
        near += rf"|(?<=[{_PICTURES}{_FLAGS}])|(?<=[a-z][^\0-~])|(?<=[^\0-~][a-z])"
    return re.compile(f"[{signs}](?={near})[^\n{BREAK}]*")
