"""The causes that stand in brackets when a file cannot be read or written."""

from prgui.content.language import N_
from prgui.content.messages.phrase import Phrase

PHRASES = {
    "os_eacces": Phrase(N_("Permission denied")),
    "os_eperm": Phrase(N_("Operation not permitted")),
    "os_erofs": Phrase(N_("Read-only file system")),
    "os_enospc": Phrase(N_("No space left on device")),
    "os_edquot": Phrase(N_("Disk quota exceeded")),
    "os_eisdir": Phrase(N_("Is a directory")),
    "os_enotdir": Phrase(N_("Not a directory")),
    "os_enametoolong": Phrase(N_("File name too long")),
    "os_eloop": Phrase(N_("Too many levels of symbolic links")),
    "os_efbig": Phrase(N_("File too large")),
    "os_eio": Phrase(N_("Input/output error")),
    "os_ebusy": Phrase(N_("Device or resource busy")),
    "os_einval": Phrase(N_("Invalid argument")),
    "os_ebadf": Phrase(N_("Bad file descriptor")),
    "saved_not_a_number": Phrase(N_("{word} is no number")),
    "saved_wrong_kind": Phrase(N_("{name} is of the wrong kind")),
    "saved_wrong_length": Phrase(N_("{name} is of the wrong length")),
    "saved_lacks_number": Phrase(N_("{name} lacks a number")),
    "saved_bad_value": Phrase(N_("a {role} is impossible")),
    "saved_bad_weight": Phrase(N_("a weight is impossible")),
    "saved_bad_count": Phrase(N_("a count is impossible")),
    "saved_bad_baseline": Phrase(N_("an earlier figure is impossible")),
    "saved_classes_clash": Phrase(N_("two classes share an id")),
    "saved_untuned": Phrase(N_("a threshold has no source")),
    "saved_bad_colour": Phrase(N_("a colour is unknown")),
    "saved_bad_step": Phrase(N_("the periods have an unknown length")),
    "saved_bad_vocabulary": Phrase(N_("the vocabulary is unknown")),
    "saved_bad_rate": Phrase(N_("a rate is out of range")),
    "saved_lacks_boxes": Phrase(N_("a detector lacks boxes")),
    "saved_lacks_scores": Phrase(N_("a model has no scores")),
    "saved_models_clash": Phrase(N_("two models share an id or a name")),
}
