"""What the words in a column's name suggest. Teaching prgui a new name is adding a word here."""

import re
import unicodedata
from enum import Flag, auto


class Hint(Flag):
    NONE = 0
    TRUTH = auto()
    LABEL = auto()
    OUTCOME = auto()
    PREDICTED = auto()
    SCORE = auto()
    LOGIT = auto()
    ALGORITHM = auto()
    LOW = auto()
    ID = auto()
    WEIGHT = auto()
    CURVE = auto()
    COUNT = auto()
    FEATURE = auto()
    ASIDE = auto()


_VOCABULARY = {
    Hint.TRUTH: """true truth actual actuals observed obs gold gt ground groundtruth real reference
        ref expected ytrue ytest annotation 真实 实际 真值 真實 實際 金标准""",
    Hint.LABEL: """label labels target targets class classes y outcome outcomes response lbl
        标签 標籤 类别 類別 标注 目标 结局 是否""",
    Hint.OUTCOME: """is has status result category diagnosis disease fraud churn churned spam
        default survived death died event click clicked converted relevant relevance toxic
        anomaly malignant positive active 结果 诊断 欺诈 违约 状态""",
    Hint.PREDICTED: """pred preds predict predicted prediction predictions ypred yhat guess
        output outputs estimate estimated fitted decision forecast scored 预测 預測 输出""",
    Hint.SCORE: """score scores yscore phat prob probs proba probas yprob
        probability probabilities p pr
        confidence conf likelihood risk margin posterior propensity similarity oof softmax sigmoid
        wahrscheinlichkeit probabilité probabilidad
        概率 機率 几率 得分 分数 分數 评分 分值 置信度 风险""",
    Hint.LOGIT: "logit logits",
    Hint.ALGORITHM: """model models baseline ensemble xgb xgboost lgb lgbm lightgbm catboost gbm
        gbdt boosting forest rf tree logistic logreg lr regression svm svc knn neighbours neighbors
        bayes nb mlp nn cnn lstm bert resnet 模型""",
    Hint.LOW: "pvalue pval padj adjp qvalue fdr evalue distance dist energy",
    Hint.ID: """id ids idx index key uuid guid row rowid rownames inst instance unnamed filename
        file path 编号 編號 序号 索引""",
    Hint.WEIGHT: "weight weights wt wts 权重 權重",
    Hint.CURVE: "fpr tpr precision recall sensitivity specificity",
    Hint.COUNT: "positives negatives pos neg",
    Hint.FEATURE: """fold folds split resample cv repeat seed epoch step iteration batch group site
        date time timestamp year month day age sex gender male female amount price feature features
        feat credit loss size type version count
        折 日期 时间 年龄 性别 金额 特征""",
    Hint.ASIDE: """threshold cutoff rank std sd se var variance lower upper error err residual
        correct wrong indices latency lcl ucl resid decile percentile quantile 阈值""",
}
_HINTS = {word: hint for hint, words in _VOCABULARY.items() for word in words.split()}
_CHINESE = sorted((word for word in _HINTS if word[0] >= "\u3400"), key=len, reverse=True)
_WORD = re.compile("|".join([*_CHINESE, r"\d+", r"[^\W\d_\u3400-\u9fff]+", r"[\u3400-\u9fff]"]))

ROLES = Hint.TRUTH | Hint.LABEL | Hint.PREDICTED | Hint.SCORE | Hint.LOGIT
"""The hints of words that say what a column is, rather than what it is about."""

MODEL_NAMES = {
    "model", "models", "model name", "model id", "classifier", "algorithm", "estimator", "learner",
    "模型", "模型 名 称",
}  # fmt: skip
STACK_NAMES = {"method", "variable", "approach", "system", "experiment", "方 法"}
"""Columns that may well name the model, but not beyond doubt."""
ROW_WEIGHT_NAMES = {"sample weight", "sample weights", "case weight", "row weight", "样 本 权重"}


def folded(name: str) -> str:
    """`name` in lower case, with one underscore wherever words were parted."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", unicodedata.normalize("NFKC", name))
    return re.sub(r"[\s_.]+", "_", name.casefold()).strip("_")


def words(name: str) -> list[str]:
    return _WORD.findall(
        re.sub(r"(?<![a-z])([pqy]|adj)[_-](val|hat|adj|p$)", r"\1\2", folded(name))
    )


def hints(name: str) -> Hint:
    found = Hint.NONE
    for word in words(name):
        found |= _HINTS.get(word, Hint.NONE)
    return found


def subject(name: str) -> str:
    """What a column is about, without the words for its role: "cat" for `y_true_cat`."""
    parts = re.split(r"[\s_.:\[\]()]+", name)
    return "_".join(part for part in parts if part and not names_a_role(part))


def names_a_role(name: str) -> bool:
    """Whether `name` holds nothing but words such as "true", "label" and "score"."""
    found = words(name)
    return bool(found) and all(_HINTS.get(word, Hint.NONE) & ROLES for word in found)
