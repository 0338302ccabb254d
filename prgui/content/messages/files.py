"""The words for faults in saving and exporting."""

from prgui.content.language import N_
from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    "not_written": Phrase(
        N_("{path}: it could not be written ({cause}). Choose another folder or name.")
    ),
    "no_room_to_write": Phrase(
        N_("{path}: it could not be written ({cause}). Free some space, or choose another disk.")
    ),
    "past_file_size_limit": Phrase(
        N_(
            "{path}: it could not be written, as it would pass the limit on a file's size. "
            "Raise that limit, or choose another disk."
        )
    ),
    "too_many_open_files": Phrase(
        N_(
            "{path}: it could not be written, as too many files are open. "
            "Close some, or raise that limit."
        )
    ),
    "no_folder_to_write_in": Phrase(
        N_(
            "{path}: it could not be written, as there is no such folder. Make it, or choose "
            "another."
        )
    ),
    "no_room_for_scratch": Phrase(
        N_(
            "{path}: it could not be written, as the folder for temporary files, {folder}, is "
            "full. Free some space there."
        ),
        N_("Or name another folder in the environment variable TMPDIR."),
    ),
    "not_replaced": Phrase(
        N_(
            "{path}: it could not be replaced, and is as it was. If it is open in Excel or another "
            "program, close it there and try again. Otherwise choose another name."
        )
    ),
    "output_is_read_only": Phrase(
        N_(
            "{path}: it is read-only, so it was not replaced. Make it writable, or choose another "
            "name."
        )
    ),
    "output_is_no_file": Phrase(
        N_(
            "{path}: that is a folder, a device or a pipe, so it was not replaced. Choose another "
            "name."
        )
    ),
    "written_meanwhile": Phrase(
        N_(
            "{path}: another window or program wrote it meanwhile, so it was not replaced. "
            "Choose another name, or try again to replace it."
        )
    ),
    "partly_written": Phrase(
        N_("{fault} Written: {written:series}. Not written: {unwritten:series}.")
    ),
    "none_written": Phrase(N_("{fault} Not written: {unwritten:series}.")),
    "stdout_closed": Phrase(
        N_("standard output is closed, so the result has nowhere to go."),
        N_("Leave it open, or write a file with `prgui report`."),
    ),
    "stdout_not_written": Phrase(
        N_(
            "standard output could not be written ({cause}), so it is incomplete. Send it "
            "elsewhere."
        )
    ),
    "would_overwrite_input": Phrase(
        N_("{path}: that would overwrite an input. Choose another name.")
    ),
    "unknown_output_suffix": Phrase(N_("{path}: the name must end in one of {suffixes}.")),
    "unknown_picture_suffix": Phrase(N_("{path}: the name must end in .png, .tiff, .svg or .pdf.")),
    "nothing_to_report": Phrase(
        N_("there is no model to report on. Open a file, or show a hidden model.")
    ),
    "unknown_language": Phrase(
        N_("There is no language {given:quoted}. Choose one of {known:listed}.")
    ),
    "unknown_paper": Phrase(
        N_("there is no paper {given:quoted}."), N_("--paper takes {known:listed}.")
    ),
    "unknown_step": Phrase(
        N_("periods cannot be a {given:quoted} long."), N_("--every takes {known:listed}.")
    ),
    "step_needs_time": Phrase(
        N_("there are no periods without a column of dates."), N_("Name one with --time COL.")
    ),
    "too_many_periods": Phrase(
        N_("{column:quoted} would be cut into {n:,} periods, and the limit is {most:,}."),
        N_("Give --every a longer step."),
        N_("Choose longer periods."),
    ),
    "figure_needs_column": Phrase(
        N_("that figure shows slices, and no column is chosen to make them."),
        N_("Name one with --{role} COL."),
    ),
    "unknown_figure": Phrase(
        N_("there is no figure {given:quoted}."), N_("--figure takes {known:listed}.")
    ),
    "figure_size_out_of_range": Phrase(
        N_("a figure's size is two lengths from {least} to {most} mm."),
        N_("Give them as in --figure-size 140x105."),
    ),
    "font_out_of_range": Phrase(N_("the font size must be from {least} to {most} points.")),
    "dpi_out_of_range": Phrase(N_("the resolution must be from {least} to {most} dpi.")),
    "figure_too_many_pixels": Phrase(
        N_("that picture would have over {most} million pixels. Lower its size or its dpi.")
    ),
    "unknown_figure_style": Phrase(
        N_("a figure has no style {given:quoted}."),
        N_("--figure-style takes any of grey, font=POINTS, dpi=N and pdf, with commas between."),
    ),
    "unknown_figure_model": Phrase(
        N_("there is no model {given:quoted} to draw. The models are {known:listed}.")
    ),
    "figure_needs_model": Phrase(N_("tick at least one model.")),
    "language_needs_font": Phrase(
        N_(
            "no font on this system has {letter:script} characters, so nothing was drawn. "
            "{letter:install}"
        ),
        N_("Or export in English, with {cures}."),
        N_("Or export in English."),
    ),
    "bad_source_date": Phrase(
        N_("SOURCE_DATE_EPOCH is {given:quoted}. Set it to whole seconds since 1970, or unset it.")
    ),
}
