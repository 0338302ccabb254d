"""Names for models: as short as they can be, and never the same twice."""

from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import PurePath

from prgui.core.data.predictions import Predictions


def _candidates(predictions: Predictions) -> list[str]:
    """Ever longer names: the model's own, then with its file, then with the file's folder."""
    source, name = predictions.source, predictions.name
    folder = PurePath(source.path or "").parent.name
    places = [source.stem, f"{folder}/{source.stem}" if folder else source.name]
    if name == source.stem:
        return [name, places[1], source.name]
    return [name, *(f"{name} ({place})" for place in places)]


def unique_names(models: Sequence[Predictions], taken: Collection[str] = ()) -> list[str]:
    """A name for each of `models`, none of them among `taken`."""
    candidates = [_candidates(model) for model in models]
    uses = Counter(name for names in candidates for name in set(names))
    used, chosen = set(taken), []
    for names in candidates:
        free = (name for name in names if uses[name] == 1 and name not in used)
        numbered = (f"{names[0]} ({n})" if n > 1 else names[0] for n in range(1, len(used) + 3))
        name = next(free, None) or next(name for name in numbered if name not in used)
        used.add(name)
        chosen.append(name)
    return chosen
