"""Remake the files in `samples/`.

Needs scikit-learn, and the Fashion-MNIST images of Debian's `dataset-fashion-mnist` package (or
the folder that holds them, as the one argument). `samples/README.md` credits the data.
"""

import gzip
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.decomposition import PCA
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

GARMENTS = np.array([
    "T-shirt", "trouser", "pullover", "dress", "coat",
    "sandal", "shirt", "sneaker", "bag", "ankle boot",
])  # fmt: skip
Images = tuple[NDArray[np.float64], NDArray[np.str_]]


def read_images(folder: Path, part: str) -> Images:
    """Pixels in [0, 1] and the garment of each image of "train" or "t10k"."""
    pixels = gzip.decompress((folder / f"{part}-images-idx3-ubyte.gz").read_bytes())
    garments = gzip.decompress((folder / f"{part}-labels-idx1-ubyte.gz").read_bytes())
    return (
        np.frombuffer(pixels, np.uint8, offset=16).reshape(-1, 784) / 255,
        GARMENTS[np.frombuffer(garments, np.uint8, offset=8)],
    )


def shirts(train: Images, test: Images) -> pd.DataFrame:
    """Shirt against the rest, by five kinds of model. Ten neighbours give only eleven scores."""
    models = {
        "gradient boosting": HistGradientBoostingClassifier(max_iter=200, random_state=0),
        "random forest": RandomForestClassifier(200, min_samples_leaf=2, n_jobs=-1, random_state=0),
        "nearest neighbours": make_pipeline(PCA(50, random_state=0), KNeighborsClassifier(10)),
        "logistic regression": make_pipeline(
            StandardScaler(), LogisticRegression(C=0.01, max_iter=500)
        ),
        "naive Bayes": make_pipeline(PCA(30, random_state=0), GaussianNB()),
    }
    table = pd.DataFrame({"image_id": np.arange(len(test[1])), "garment": test[1]})
    table["truth"] = np.where(test[1] == "shirt", "shirt", "other")
    for name, model in models.items():
        model.fit(train[0], train[1] == "shirt")
        table[name] = model.predict_proba(test[0])[:, 1].round(6)
    return table


def sneakers(train: Images, test: Images) -> pd.DataFrame:
    """Sneaker against ankle boot, trained on equal classes and on too few sneakers."""
    shown = np.flatnonzero(np.isin(test[1], ["sneaker", "ankle boot"]))
    table = pd.DataFrame({"image_id": shown, "truth": test[1][shown]})
    boots = np.flatnonzero(train[1] == "ankle boot")
    for name, count in {"imbalanced model": 1000, "balanced model": 6000}.items():
        rows = np.concatenate([np.flatnonzero(train[1] == "sneaker")[:count], boots])
        model = make_pipeline(StandardScaler(), LogisticRegression(C=1e-4, max_iter=500))
        model.fit(train[0][rows], train[1][rows] == "sneaker")
        table[name] = model.predict_proba(test[0][shown])[:, 1].round(6)
    return table


def teaching() -> pd.DataFrame:
    """About 5% positives, scored from Beta(8, 2) against Beta(2, 5)."""
    rng = np.random.default_rng(42)
    positive = rng.random(10_000) < 0.05
    score = np.empty(len(positive))
    score[positive] = rng.beta(8, 2, positive.sum())
    score[~positive] = rng.beta(2, 5, (~positive).sum())
    return pd.DataFrame({"truth": np.where(positive, "positive", "negative"), "score": score})


def rare() -> pd.DataFrame:
    """Ten positives in 10,000 rows, placed so that 500 negatives outrank the last of them."""
    rng = np.random.default_rng(7)
    score = np.sort(rng.beta(1.5, 8, 10_000))[::-1]
    positive = np.zeros(len(score), bool)
    positive[[1, 4, 11, 24, 47, 85, 140, 230, 350, 509]] = True
    table = pd.DataFrame({"truth": np.where(positive, "positive", "negative"), "score": score})
    return table.iloc[rng.permutation(len(table))]


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/datasets/fashion-mnist")
    train, test = read_images(folder, "train"), read_images(folder, "t10k")
    tables = {
        "shirts": shirts(train, test),
        "sneakers": sneakers(train, test),
        "simulated-teaching": teaching(),
        "simulated-rare": rare(),
    }
    for name, table in tables.items():
        text = table.to_csv(index=False, lineterminator="\n")
        target = Path(__file__).parent / "samples" / f"{name}.csv.gz"
        target.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
