"""Which models were scored on the same rows, without asking that of every pair."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

import numpy as np

from prgui.core.data.pairing import Pairing, pairing
from prgui.core.data.predictions import Predictions

Classes = tuple[Predictions, ...]


@dataclass
class Party:
    """The indexes of some models on the same rows; and the same again, gathered by `_kin`."""

    members: list[int] = field(default_factory=list)
    kins: dict[Hashable, list[int]] = field(default_factory=dict)

    def pairings(self, models: Sequence[Classes]) -> list[tuple[list[int], list[int], Pairing]]:
        """How the rows of some members are matched with those of some others, for all of them."""
        return [
            (ours, theirs, pairing(models[ours[0]][0], models[theirs[-1]][0]) or "position")
            for ours in self.kins.values()
            for theirs in self.kins.values()
        ]


def class_names(model: Classes) -> tuple[str | None, ...]:
    return tuple(predictions.score.class_name for predictions in model)


def parties(models: Sequence[Classes]) -> list[Party]:
    by_size: dict[Hashable, list[Party]] = {}
    for index, model in enumerate(models):
        size = len(model[0].labels), np.count_nonzero(model[0].labels)
        likely = by_size.setdefault((class_names(model), size), [])
        party = next((party for party in likely if _admits(party, model, models)), None)
        if party is None:
            likely.append(party := Party())
        party.members.append(index)
        party.kins.setdefault(_kin(model), []).append(index)
    return [party for likely in by_size.values() for party in likely]


def _admits(party: Party, model: Classes, models: Sequence[Classes]) -> bool:
    return all(all(map(pairing, models[kin[0]], model)) for kin in party.kins.values())


def _kin(model: Classes) -> Hashable:
    """Equal for models that `pairing` cannot tell apart, so that one may answer for all."""
    source, reading = model[0].source, model[0].source.reading
    # In a long table each model has rows of its own, which only their content can liken.
    by_content = (
        reading.model
        and not (reading.counts or reading.keep_partial)
        and len({score.model for score in reading.scores}) == 1
    )

    def rows(own: Predictions) -> Hashable:
        if by_content:
            return own.fingerprint(True), own.fingerprint(False), own.rows.has_telling_ids()
        return own.rows, id(own.labels)

    return id(source), *(
        (rows(p), p.is_sorted_by_label() and p.is_sorted_by_score()) for p in model
    )
