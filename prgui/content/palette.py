"""The colours of the window and of the reports. They stay apart for colour-blind readers."""

from typing import Literal

from prgui.core.frozen import frozen

Colour = int | Literal["grey", "ink", "muted", "line", "accent", "good", "bad", "review"]
"""A model's colour by its number, or a role."""

SHAPES = ("circle", "square", "triangle", "diamond", "wedge", "pentagon", "star", "cross")
"""A marker goes with each model's colour, so that colour is never the only signal."""


@frozen()
class Palette:
    models: tuple[str, ...]
    paper: str
    backdrop: str
    line: str
    grey: str
    muted: str
    ink: str
    accent: str
    good: str
    bad: str
    assumed: str
    warning: str
    review: str

    def __getitem__(self, colour: Colour) -> str:
        return self.models[colour] if isinstance(colour, int) else str(getattr(self, colour))


LIGHT = Palette(
    ("#1f6fb8", "#d9730d", "#0f9670", "#c2569a", "#4aa8d8", "#a88a00", "#6b4fbb", "#8c564b"),
    paper="#ffffff", backdrop="#f3f5f8", line="#dde2e8", grey="#aab2bd", muted="#5d6875",
    ink="#1b2430", accent="#1f6fb8", good="#1f6fb8", bad="#d9730d", assumed="#7a3fb8",
    warning="#fff4dc", review="#a88a00",
)  # fmt: skip
DARK = Palette(
    ("#5aa9f0", "#f2a04a", "#3cc79e", "#e68ac3", "#9ad8f2", "#dcc84e", "#a995f0", "#c79c90"),
    paper="#1e232b", backdrop="#15191f", line="#343c47", grey="#647080", muted="#9eaab8",
    ink="#e8ecf1", accent="#5aa9f0", good="#4a97dd", bad="#e08a2e", assumed="#c9a2f5",
    warning="#3d3320", review="#dcc84e",
)  # fmt: skip


def model_colour(number: int | None) -> Colour:
    return "grey" if number is None else number


def shape_of(colour: Colour) -> str:
    return SHAPES[colour if isinstance(colour, int) else 0]
