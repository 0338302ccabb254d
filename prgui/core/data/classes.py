"""Class names as people write them, and which of them mean "positive" beyond doubt."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

_OPPOSITES = (
    ("1", "0"), ("1", "-1"), ("true", "false"), ("t", "f"), ("yes", "no"), ("y", "n"),
    ("positive", "negative"), ("pos", "neg"), ("p", "n"), ("+", "-"), ("present", "absent"),
    ("ja", "nein"), ("wahr", "falsch"), ("oui", "non"), ("vrai", "faux"), ("sí", "no"),
    ("si", "no"), ("sim", "não"), ("да", "нет"), ("verdadero", "falso"), ("verdadeiro", "falso"),
    ("positivo", "negativo"), ("positiva", "negativa"), ("positif", "négatif"),
    ("positif", "negatif"), ("positiv", "negativ"),
    ("是", "否"), ("真", "假"), ("正", "负"), ("有", "无"), ("阳", "阴"), ("阳性", "阴性"),
    ("陽性", "陰性"), ("正例", "负例"), ("正例", "反例"), ("正类", "负类"), ("正样本", "负样本"),
)  # fmt: skip
_POSITIVE = {positive for positive, _ in _OPPOSITES}
_NEGATIVE = {negative for _, negative in _OPPOSITES}
_SOUGHT = """spam malignant malicious malware phishing fraud fraudulent attack intrusion anomaly
    anomalous abnormal outlier pathogenic diseased disease cancer tumor tumour sick case defect
    defective faulty toxic 恶性 欺诈 异常 垃圾 患病 违约"""
_USUAL = """ham benign normal legit legitimate genuine inlier healthy control clean ok safe 良性
    正常 健康 对照"""
"""What a classifier is built to find, and what it is found among."""
_DENIALS = ("not", "non", "no", "非", "不", "未", "无")


def spelling(value: object) -> str:
    """The class as it is shown: no stray spaces, and 1.0 as 1."""
    text = unicodedata.normalize("NFKC", str(value)).strip().replace("−", "-")
    try:
        number = float(text)
    except ValueError:
        return text
    return str(int(number)) if number.is_integer() and abs(number) < 2**53 else text


@lru_cache(1 << 14, typed=True)
def key(value: str) -> str:
    """Equal for all spellings of one class, as in "LABEL_1" for 1 and "2:yes" for yes."""
    return re.sub(r"^label_(?=\d+$)|^\d+:(?=[a-z])", "", spelling(value).casefold())


def polarity(name: str) -> bool | None:
    """True for a word that means positive, False for negative, else None."""
    return True if key(name) in _POSITIVE else False if key(name) in _NEGATIVE else None


def obvious_positive(classes: Iterable[str]) -> str | None:
    """The positive class, where the names leave no doubt. It need not be among `classes`."""
    names = {key(name): name for name in classes}
    for positive, negative in _OPPOSITES:
        if names and names.keys() <= {positive, negative}:
            return names.get(positive, positive)
    if len(names) == 2:
        for one, other in (tuple(names), tuple(names)[::-1]):
            if one in _SOUGHT.split() and other in _USUAL.split():
                return names[one]
            if any(other == denial + joint + one for denial in _DENIALS for joint in ("", *" -_")):
                return names[one]
    return None


def match(wanted: object, classes: Iterable[str]) -> str | None:
    """The class that the user means by `wanted`; None if it cannot be one of this file's."""
    names = {key(name): name for name in classes}
    wanted_key = key(str(wanted))
    if wanted_key in names:
        return names[wanted_key]
    twin = {"1": "true", "true": "1", "0": "false", "false": "0"}.get(wanted_key, "")
    if twin in names:
        return names[twin]
    # With one class in the file, the one that is wanted may simply not occur.
    return spelling(wanted) if len(names) == 1 else None


def counterpart(positive: str, predicted: Iterable[str]) -> str | None:
    """How a column of `predicted` classes spells `positive`: yes may be predicted as 1."""
    names = list(predicted)
    alike = [name for name in names if key(name) == key(positive)]
    if polarity(positive) is not None:
        alike += [name for name in names if polarity(name) == polarity(positive)]
    return alike[0] if alike else positive if len(names) == 1 else None


def rest(positive: str, classes: Iterable[str]) -> str:
    """A name for the rows that are not `positive`."""
    others = [name for name in classes if key(name) != key(positive)]
    if len(others) == 1 and {key(positive), others[0]} == {"true", "false"}:
        # Parsed as truth values, the cells have lost the file's capitals.
        case = str.upper if positive.isupper() else str.title if positive.istitle() else str
        return case(others[0])
    if len(others) == 1:
        return others[0]
    opposites = (no for yes, no in _OPPOSITES if yes == key(positive) and not others)
    return next(opposites, f"not {positive}")


def chosen(members: Iterable[str], classes: Iterable[str]) -> list[str]:
    """The classes that are among `members`, or start as one that ends in a star does."""
    names, found = list(classes), set()
    for member in members:
        if name := match(member, names):
            found.add(name)
        if name not in names and member.endswith("*"):
            found |= {name for name in names if key(name).startswith(key(member[:-1]))}
    return [name for name in names if name in found]


def real(names: Sequence[str], missing: Collection[str]) -> list[str]:
    """`names` less those that mean "missing". Beside just one other, "NA" is a class."""
    plain = {name for name in names if key(name) not in missing}
    allowed = {"none"} if len(plain) > 1 else {"none", "na", "null", "-"}
    if obvious_positive(plain) and "+" not in plain:
        allowed = set()
    return [name for name in names if name in plain or key(name) in allowed]
