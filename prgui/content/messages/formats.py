"""The words for why a file cannot be opened, and how its bytes were understood."""

from prgui.content.language import N_, Nn_
from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    # Work under way.
    "task_opening": Phrase(N_("Opening {file}")),
    "task_reading": Phrase(N_("Reading {file}")),
    "task_checking": Phrase(N_("Checking {file}")),
    # Parts of the one-line account of a reading.
    "note_encoding": Phrase(N_("{encoding} text")),
    "note_separator": Phrase(N_("parted by {separator}")),
    "note_no_header": Phrase(N_("no header")),
    "note_first_line": Phrase(N_("data from line {line}")),
    "note_passed_over": Phrase(N_("passed over {names:listed}, of another shape")),
    "note_under": Phrase(N_("the rows under {key:quoted}")),
    "note_parts": Phrase(Nn_("{n:,} file as one table", "{n:,} files as one table")),
    "note_pooled": Phrase(N_("{names:listed3} as one table")),
    "note_other_files": Phrase(N_("passed over {names:listed3}")),
    "note_old_files": Phrase(N_("the latest version of a Delta table")),
    "note_merged_cells": Phrase(N_("merged cells filled down")),
    "note_hidden_sheets": Phrase(
        Nn_(
            "passed over the hidden sheet {names:listed3}",
            "passed over the hidden sheets {names:listed3}",
        )
    ),
    "tabs": Phrase(N_("tabs")),
    "semicolons": Phrase(N_("semicolons")),
    "bars": Phrase(N_("bars")),
    "commas": Phrase(N_("commas")),
    "spaces": Phrase(N_("spaces")),
    # Any file.
    "no_such_file": Phrase(N_("there is no such file. Check its name and folder.")),
    "no_permission": Phrase(N_("you may not read it. Check its permissions.")),
    "in_use": Phrase(
        N_(
            "it could not be read. If it is open in Excel or another program, close it there and "
            "try again. Otherwise check its permissions."
        )
    ),
    "damaged_file": Phrase(N_("it is damaged or cut short ({cause}). Save it again.")),
    "empty_file": Phrase(
        N_("it is empty. It needs a row for each case, with a label and a score.")
    ),
    "no_rows": Phrase(
        N_("it holds no rows. It needs a row for each case, with a label and a score.")
    ),
    "remote_file": Phrase(
        N_(
            "prgui opens local files only. In Python, fetch and save it: "
            'pd.read_csv(url).to_csv("predictions.csv")'
        )
    ),
    "other_folder": Phrase(
        N_("it is a folder, and its files are not the parts of one table. Open them one by one.")
    ),
    "parts_differ": Phrase(
        N_(
            "this part has the columns {columns:listed}, and the first has {first:listed}. "
            "Save all parts with one header, or open them one by one."
        )
    ),
    "lake_table": Phrase(
        N_(
            "it holds files of a table in {kind} format, which keeps deleted rows beside the live "
            "ones. Query the table, save the result as plain Parquet outside its folder, and open "
            "that."
        )
    ),
    "pipe_or_device": Phrase(
        N_("it is a pipe or a device. Save the data to a file, and open that.")
    ),
    "zip_archive": Phrase(N_("it is a zip archive of several files. Unpack it first.")),
    "pickle_file": Phrase(
        N_(
            "it is a pickle, and opening one could run code. In Python, save a table: "
            'pd.DataFrame({{"label": y_true, "score": y_score}}).to_csv("predictions.csv")'
        )
    ),
    # Text.
    "binary_file": Phrase(
        N_(
            "it is a binary file of a kind that prgui cannot read. Save the labels and scores as "
            "CSV, Parquet, JSON or an Excel workbook."
        ),
        N_("If it is text, name its encoding with --encoding."),
    ),
    "unknown_encoding": Phrase(
        N_("there is no text encoding called {encoding:quoted}."),
        N_("Give --encoding a name such as utf-8, cp1252, gb18030 or shift_jis."),
    ),
    "wrong_encoding": Phrase(
        N_("line {line} is not {encoding} text. Check that it is whole, and save it as UTF-8."),
        N_("Or name its encoding with --encoding."),
        N_("Or choose its Encoding."),
    ),
    "bad_separator": Phrase(
        N_("{separator:quoted} cannot part fields. A separator is one character, such as a comma.")
    ),
    "no_header_row": Phrase(
        N_(
            "the header is expected in row {row}, but no row of names starts there. "
            "Put it back, or open the file afresh."
        )
    ),
    "open_quote": Phrase(N_("line {line} opens a quotation mark that is never closed. Close it.")),
    "ragged_row": Phrase(
        Nn_(
            "line {line} has {n} field where {expected} are expected. "
            "Mend that line; a cell that holds {separator} needs quotes.",
            "line {line} has {n} fields where {expected} are expected. "
            "Mend that line; a cell that holds {separator} needs quotes.",
        )
    ),
    "sparse_arff": Phrase(N_("it is a sparse ARFF file. Save it as CSV, or as a dense one.")),
    # Workbooks.
    "only_hidden_sheets": Phrase(
        N_("only its hidden sheets may hold rows."), N_("Give {cures}."), N_("Choose the sheet.")
    ),
    "far_cell": Phrase(
        N_(
            "a sheet is filled as far as column {column} and row {row}, which is too much to hold "
            "in memory. Delete any stray cells, or save the table as CSV."
        )
    ),
    "no_such_sheet": Phrase(
        N_("there is no sheet {sheet:quoted}. It has {sheets:listed}."),
        N_("Give {cures}."),
        N_("Choose one of them."),
    ),
    "not_a_workbook": Phrase(
        N_("it is not a workbook, so it has no sheets."), N_("Leave out --sheet.")
    ),
    # JSON and arrays.
    "not_json": Phrase(N_("line {line} is not valid JSON at character {character}: {cause}.")),
    "key_twice": Phrase(N_("the key {key:quoted} stands twice in one object. Remove one.")),
    "unequal_lengths": Phrase(
        N_(
            "{column:quoted} has {length:,} values, but {others:listed} not as many. "
            "Save them with one length."
        )
    ),
    "list_length": Phrase(
        Nn_(
            "{place}, column {column:quoted}: the other lists hold {n} number, unlike this one. "
            "Mend it.",
            "{place}, column {column:quoted}: the other lists hold {n} numbers, unlike this one. "
            "Mend it.",
        )
    ),
    "list_on_line": Phrase(N_("line {number}")),
    "list_on_row": Phrase(N_("row {number}")),
    "list_on_record": Phrase(N_("record {number}")),
    "array_shape": Phrase(N_("its array has shape {shape}. Save one row a case.")),
    "pickled_array": Phrase(
        N_(
            "it holds pickled Python objects, and opening those could run code. Save plain arrays: "
            'np.savez("predictions.npz", label=y_true.astype(str), score=y_score.astype(float))'
        )
    ),
    # Limits.
    "too_big": Phrase(
        N_("{cause} Sum it into a counts table (score, positives, negatives) with one GROUP BY."),
        N_("Open that with --counts."),
        N_("Then open that."),
    ),
    "out_of_memory": Phrase(N_("it does not fit in memory.")),
    "needs_memory": Phrase(
        N_("it needs about {needed:,.1f} GB of memory, and there are {memory:,.1f}.")
    ),
    "unpacks_past_limit": Phrase(N_("it unpacks to more than the limit of {limit:g} GB.")),
    "row_too_long": Phrase(
        N_(
            "the row on line {line} is longer than the limit of {limit:g} MB. Check that every "
            "quotation mark is closed, and that there is one row a case."
        )
    ),
    "too_deep": Phrase(
        N_("its JSON is nested more than {limit} deep. Save a flat list of records.")
    ),
    "too_many_columns": Phrase(
        N_(
            "it has more columns than the limit of {limit:,}. "
            "Save it with one row a case, and only the columns that you need."
        )
    ),
}
