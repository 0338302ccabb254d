"""What the user chose of how results are shown: the vocabulary, and the table for a paper."""

from prgui.core.errors import Refusal
from prgui.core.frozen import frozen

VOCABULARIES = STANDARD, CLINICAL = "standard", "clinical"
COLUMNS = (
    "n", "roc_auc", "ap", "threshold", "recall", "specificity", "precision", "npv",
    "lr_positive", "lr_negative", "counts", "p",
)  # fmt: skip
"""`counts` puts n/N into each share's cell, and `p` a test beside each figure that has one."""
SYNONYMS = {
    "sensitivity": "recall", "tpr": "recall", "ppv": "precision", "tnr": "specificity",
    "auc": "roc_auc", "auroc": "roc_auc", "auprc": "ap", "pr_auc": "ap", "average_precision": "ap",
    "lr+": "lr_positive", "lr-": "lr_negative",
}  # fmt: skip
"""Other people's names for the JSON's keys."""
AGAINST = "against="


def check_vocabulary(name: str | None) -> None:
    if name not in (None, *VOCABULARIES):
        raise Refusal("unknown_vocabulary", given=name, known=VOCABULARIES)


@frozen()
class TableChoices:
    """`reference` names the model or reader that the others are tested against."""

    columns: frozenset[str] = frozenset(COLUMNS)
    reference: str | None = None
    slices: bool = False
    reported: bool = True

    @classmethod
    def parse(cls, text: str) -> "TableChoices":
        """From a text such as "auc,ppv,p,slices,against=NAME". With no column named, all show."""
        listed, against, name = text.partition(AGAINST)
        words = [SYNONYMS.get(word, word) for word in listed.lower().replace(",", " ").split()]
        known = (*COLUMNS, "all", "slices", "off")
        for word in words:
            if word not in known:
                raise Refusal("unknown_table_word", given=word, known=tuple(known))
        columns = cls.columns if "all" in words else cls.columns.intersection(words) or cls.columns
        if against:
            columns |= {"p"}
        return cls(columns, name if against else None, "slices" in words, "off" not in words)

    def __str__(self) -> str:
        words = [key for key in COLUMNS if key in self.columns]
        words = ["all"] if len(words) == len(COLUMNS) else words
        words += ["slices"] * self.slices + ["off"] * (not self.reported)
        tested = self.reference is not None and "p" in self.columns
        return ",".join(words + [f"{AGAINST}{self.reference}"] * tested)
