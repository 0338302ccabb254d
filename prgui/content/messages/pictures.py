"""Why a row's picture cannot be shown."""

from prgui.content.language import N_
from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    "task_reading_picture": Phrase(N_("Reading the picture")),
    "picture_missing": Phrase(
        N_("there is no picture {picture:quoted} in this folder. Choose the folder that holds it.")
    ),
    "picture_outside": Phrase(
        N_(
            "{picture:quoted} leads outside this folder, so it is not opened. Choose the folder "
            "that holds the picture itself."
        )
    ),
    "picture_too_big": Phrase(N_("it has over {limit} million pixels, too many to preview.")),
    "not_a_picture": Phrase(N_("it is damaged, or is no JPEG, PNG, BMP, WebP, TIFF or GIF.")),
}
