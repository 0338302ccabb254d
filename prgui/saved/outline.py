"""An analysis without its rows: how its files were read, and all that was set on their models."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import structs

from prgui.core import edits
from prgui.core.analysis import Analysis
from prgui.core.data.predictions import Predictions
from prgui.core.data.sharing import File
from prgui.core.data.source import Source
from prgui.core.frozen import frozen
from prgui.saved import reader, sources, v2, writer


@frozen()
class Outline:
    """The manifest alone. Its paths start at the root, so they hold in any working folder."""

    manifest: v2.ManifestV2

    @classmethod
    def of(cls, analysis: Analysis) -> "Outline":
        manifest = writer.manifest_of(analysis, _root(), lambda array: "")
        return cls(structs.replace(manifest, rows=()))

    @property
    def sources(self) -> list[Source]:
        return [sources.unpacked(source, _root()) for source in self.manifest.sources]

    def filled(self, files: Mapping[Source, File]) -> Analysis:
        """The analysis, with the predictions in `files` in place of those of each source.

        They are matched by name and class, and point the way that the outline's did. Whatever has
        no match, on either side, is left out.
        """
        found = self._matches(files)

        def predictions(model: v2.ModelV2, own: v2.ClassV2) -> Predictions:
            match = found[own.id]
            return match if match.score.low == own.score.low else match.flipped()

        models = (
            structs.replace(model, classes=classes)
            for model in self.manifest.models
            if (classes := tuple(own for own in model.classes if own.id in found))
        )
        analysis = reader.assemble(
            structs.replace(self.manifest, models=tuple(models)), predictions, _root()
        )
        return edits.keeping(analysis, analysis.models)

    def lacking(self, files: Mapping[Source, File]) -> dict[Source, tuple[str, ...]]:
        """The names of the models that `filled` leaves out, wholly or in part."""
        found, every, names = self._matches(files), self.sources, dict[Source, tuple[str, ...]]()
        for model in self.manifest.models:
            if any(own.id not in found for own in model.classes):
                names[every[model.source]] = (*names.get(every[model.source], ()), model.name)
        return names

    def _matches(self, files: Mapping[Source, File]) -> dict[int, Predictions]:
        offered = {
            (place, item.name, item.score.class_name): item
            for place, source in enumerate(self.sources)
            for item in files.get(source, ())
        }
        return {
            own.id: offered[key]
            for model in self.manifest.models
            for own in model.classes
            if (key := (model.source, model.name_in_file, own.score.class_name)) in offered
        }


def files_in(analysis: Analysis) -> dict[Source, File]:
    """The predictions of an analysis, under their sources as an outline gives them."""
    files: dict[Source, list[Predictions]] = {}
    for entry in analysis.entries:
        files.setdefault(entry.predictions.source, []).append(entry.predictions)
    root = _root()
    return {sources.unpacked(sources.packed(s, root), root): file for s, file in files.items()}


def _root() -> Path:
    return Path(Path(__file__).anchor)
