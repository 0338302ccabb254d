"""What the words in a column's name suggest. Teaching prgui a new name is adding a word here."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Flag, auto
from functools import lru_cache


class Hint(Flag):
    NONE = 0
    TRUTH = auto()
    LABEL = auto()
    OUTCOME = auto()
    UNEVENTFUL = auto()
    FLAG = auto()
    PREDICTED = auto()
    SCORE = auto()
    PROBABILITY = auto()
    LOGIT = auto()
    ALGORITHM = auto()
    LOW = auto()
    ID = auto()
    WEIGHT = auto()
    CURVE = auto()
    COUNT = auto()
    FEATURE = auto()
    ERROR = auto()
    ASIDE = auto()
    RATING = auto()
    OCCASION = auto()
    GENERIC = auto()


# A word with a star stands for all that start so. Accents are ignored.
_VOCABULARY = {
    Hint.TRUTH: """true truth actual actuals observed obs gold gt ground groundtruth real reference
        expected annotation measured experimental
        aktual verdad* reel reelle vrai vraie wahr tatsachlich*
        факт* истин* 真实 实际 真值 真實 實際 金标准 正解 실제 정답""",
    Hint.LABEL: """label labels target targets class classes y outcome outcomes response lbl human
        etiquet* clase classe klasse rotulo cible objetivo alvo метка класс
        标签 標籤 类别 類別 标注 目标 结局""",
    Hint.OUTCOME: """status result category diagnosis disease fraud* churn* attrition spam
        default* survived death died mortality event click clicked converted relevan* toxic
        anomal* outlier attack malignant malicious malware phishing fake deepfake abnormal
        pathogenic case bad positive active win won match duplicate
        结果 诊断 欺诈 违约 状态 流失""",
    Hint.UNEVENTFUL: """normal benign healthy legit legitimate genuine ham clean control negative
        no not non 正常""",
    Hint.FLAG: "is has was flag 是否",
    Hint.PREDICTED: """pred preds predic* predik* predit* predi previs* progno* vorhersag* yhat
        guess estimate estimated fitted decision forecast scored
        предсказ* прогноз* 预测 預測 输出 予測 예측""",
    Hint.SCORE: """score scores confidence conf confianza confianca confiance risk riesgo risco
        risque risiko margin similarity cosine oof skor reconstructionerror reconerror puntaje
        得分 分数 分數 评分 分值 置信度 风险""",
    Hint.SCORE | Hint.PROBABILITY: """p pr phat prob probs proba probas probab* likelihood chance
        posterior propensity softmax sigmoid pd pctr wahrscheinlichkeit вероятн*
        概率 機率 几率 確率 확률""",
    Hint.PREDICTED | Hint.LOGIT: "output outputs",
    Hint.LOGIT: "logit logits logodds logprob logprobs logproba logscore",
    Hint.ALGORITHM: """model models modelo modele modell classifier baseline ensemble hybrid fusion
        blend stack stacked stacking champion challenger calibrated xgb xgboost lgb lgbm lightgbm
        catboost gbm gbdt boosting adaboost forest iforest rf tree trees decisiontree logistic
        logreg lr glm lasso ridge regression svm svc knn neighbours neighbors bayes nb mlp nn dnn
        cnn gnn lstm transformer bert roberta resnet autoencoder
        模型 回归 森林 决策树 神经网络 向量机""",
    Hint.LOW: "pvalue pval padj adjp qvalue fdr evalue distance dist energy docking",
    Hint.ID: """id ids idx index key uuid guid row rowid rownames inst instance unnamed filename
        file path number 编号 編號 序号 索引""",
    Hint.WEIGHT: "weight weights wt wts 权重 權重",
    Hint.CURVE: "fpr tpr precision recall sensitivity specificity",
    Hint.COUNT: "positives negatives pos neg",
    Hint.FEATURE: """fold folds split resample cv repeat seed epoch step iteration batch group site
        age sex gender male female amount price cost revenue
        profit salary income feature features feat credit loss size length len type version count
        n num 折 年龄 性别 金额 特征""",
    Hint.FEATURE | Hint.OCCASION: """visit session scan slice frame view eye side week hour
        date time timestamp year month day 日期 时间""",
    Hint.RATING: """quality satisfaction engagement loyalty health review rating popularity
        readability performance fico nps apgar bmi 质量 满意度""",
    Hint.GENERIC: "value values val name binary encoded code int str text test all data",
    Hint.ERROR: "error err residual resid correct wrong misclassified matched agrees",
    Hint.ASIDE: """threshold thresh thr cutoff rank std sd se var variance lower upper indices
        latency lcl ucl decile percentile quantile quartile band tier bucket bin level diff
        differential delta gap entropy uncertainty auc accuracy brier 阈值 等级""",
}


def _plain(word: str) -> str:
    if word.isascii():
        return word
    bare = (c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
    return unicodedata.normalize("NFC", "".join(bare))


_HINTS = {_plain(word): hint for hint, words in _VOCABULARY.items() for word in words.split()}
_STEMS = {word[:-1]: hint for word, hint in _HINTS.items() if word.endswith("*")}
_CHINESE = sorted((word for word in _HINTS if word[0] >= "\u3400"), key=len, reverse=True)
_WORD = re.compile("|".join([*_CHINESE, r"\d+", r"[^\W\d_\u3400-\u9fff]+", r"[\u3400-\u9fff]"]))
_PHRASE = re.compile(
    r"(?<![a-z])([pqy]|adj)[_-](val|hat|adj|p$)"
    r"|log_(p|odds|prob[as]?|score)(?![a-z])|decision_tree|recon(struction)?_error"
)
"""These count as one word."""

ROLES = Hint.TRUTH | Hint.LABEL | Hint.PREDICTED | Hint.SCORE | Hint.LOGIT
"""The hints of words that say what a column is, rather than what it is about."""


def folded(name: str) -> str:
    """`name` in lower case, with one underscore wherever words were parted."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", unicodedata.normalize("NFKC", name))
    return re.sub(r"[\s_.]+", "_", name.casefold()).strip("_")


@lru_cache(1 << 16)
def words(name: str) -> tuple[str, ...]:
    text = _PHRASE.sub(lambda phrase: re.sub("[_-]", "", phrase[0]), _plain(folded(name[:200])))
    found = _WORD.findall(text)
    return tuple(part for word in found for part in _unglued(word))


def _unglued(word: str) -> tuple[str, ...]:
    """Two known words in one, as in "truelabel"; or any word and a score, as in "cnnscore"."""
    for cut in range(1, len(word) - 2) if word not in _HINTS else ():
        head, tail = word[:cut], word[cut:]
        known = head in _HINTS and (len(head) > 2 or head in ("y", "is"))
        if tail in _HINTS and (
            known or (min(cut, len(tail) - 1) > 2 and Hint.SCORE in _hint(tail))
        ):
            return head, tail
    return (word,)


@lru_cache(1 << 12)
def _hint(word: str) -> Hint:
    stems = (hint for stem, hint in _STEMS.items() if word.startswith(stem))
    return _HINTS.get(word) or next(stems, Hint.NONE)


def hints(name: str) -> Hint:
    """An error is set aside, unless it is named as a score: `residual_score`, not `score_error`.

    So is the probability of each row's true class, which needed the label.
    """
    found = last = Hint.NONE
    for word in words(name):
        last = _hint(word) & ~Hint.GENERIC
        found |= last
    graded = Hint.PROBABILITY in found and re.search("(true|gold)_(class|label)", folded(name))
    aside = graded or (Hint.ERROR in found and Hint.SCORE not in last)
    return found | Hint.ASIDE if aside else found


def subject(name: str) -> str:
    """What a column is about, without the words for its role: "cat" for `y_true_cat`."""
    parts = re.split(r"[\s_.:\[\]()]+", name)
    return "_".join(part for part in parts if part and not names_a_role(part))


def holds_only(name: str, wanted: Hint) -> bool:
    found = words(name)
    return bool(found) and all(_hint(word) & wanted for word in found)


def names_a_role(name: str) -> bool:
    """Whether `name` holds nothing but words such as "true", "label" and "score"."""
    return holds_only(name, ROLES)


def is_one_of(name: str, names: Iterable[str]) -> bool:
    return words(name) in map(words, names)


def topics(name: str) -> list[str]:
    """The words that say what a column is about."""
    silent = ROLES | Hint.FLAG | Hint.GENERIC
    return [w for w in words(name) if not (_hint(w) & silent or re.fullmatch(r"\d+|[a-z]", w))]


def shared(name: str, other: str) -> float:
    """How much of what `name` is about `other` names too, from 0 to 1. "exit" names "exited"."""
    own, theirs = topics(name), topics(other)
    return sum(any(_akin(a, b) for b in theirs) for a in own) / max(len(own), 1)


def _akin(a: str, b: str) -> bool:
    stem = max(4, min(len(a), len(b)) - 1)
    return a[:stem] == b[:stem]
