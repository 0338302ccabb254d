"""The words for reading detections and their truth, and for what a detector cannot have."""

from prgui.content.language import N_, Nn_
from prgui.content.messages.phrase import Phrase

PHRASES: dict[str, Phrase] = {
    "task_matching_boxes": Phrase(N_("Matching the boxes of {file}")),
    "at_detection": Phrase(N_("detection {number:,}")),
    "at_annotation": Phrase(N_("annotation {number:,}")),
    "at_line": Phrase(N_("line {number:,} of {file}")),
    "at_object": Phrase(N_("an object in {file}")),
    "boxes_need_truth": Phrase(
        N_("these are a detector's boxes, which can only be judged against the true ones."),
        N_("Give those with --labels FILE: COCO JSON, or a folder of YOLO text or VOC XML."),
        N_(
            "Open or drop both together. The truth is COCO JSON, or a folder of YOLO text or VOC "
            "XML."
        ),
    ),
    "truth_for_detections": Phrase(
        N_(
            "these are true boxes, not a detector's: they have no confidences. Ultralytics writes "
            "those with save_conf=True."
        ),
        N_("Name the detections first, and give the truth with --labels FILE."),
        N_("Open or drop the detections together with their truth."),
    ),
    "not_detections": Phrase(
        N_(
            "it holds no detections. They are a COCO list with image_id, category_id, bbox and "
            "score, or a folder of YOLO text with confidences."
        ),
    ),
    "not_a_truth": Phrase(
        N_(
            "this is no truth for detections. That is COCO JSON with images, annotations and "
            "categories, or a folder of VOC XML, or of YOLO text with five numbers a line."
        )
    ),
    "not_coco": Phrase(N_("this is not COCO's JSON for boxes ({cause}). Correct it there.")),
    "coco_id_twice": Phrase(N_("the {field} {id:quoted} is listed twice. Give each its own id.")),
    "coco_id_unlisted": Phrase(
        N_(
            "an annotation has the {field} {id:quoted}, which the file does not list. List it, or "
            "remove the annotation."
        )
    ),
    "truth_without_objects": Phrase(
        N_("it holds no object to be found. Check that it is the truth.")
    ),
    "too_many_box_classes": Phrase(N_("it has objects of over {limit:,} classes. Keep fewer.")),
    "box_not_finite": Phrase(
        N_("{place} has a number that is missing or endless. Correct or remove it.")
    ),
    "box_of_negative_size": Phrase(
        N_("{place} has a box of negative width or height. Check the order of its four numbers.")
    ),
    "class_not_whole": Phrase(
        N_("{place} does not start with the number of a class. Put that first.")
    ),
    "pixels_for_shares": Phrase(
        N_(
            "{place} is in pixels, where YOLO's text has shares from 0 to 1. Divide by the "
            "picture's width and height."
        )
    ),
    "shares_for_pixels": Phrase(
        N_(
            "its boxes are shares from 0 to 1, where COCO's JSON has pixels. Multiply them by the "
            "picture's width and height."
        )
    ),
    "pixels_against_shares": Phrase(
        N_(
            "its boxes are in pixels and the truth's are shares, so the pictures' sizes are "
            "needed. Keep all the pictures in a folder “images” beside the truth's folder "
            "“labels”, or save the detections as YOLO text."
        )
    ),
    "picture_without_size": Phrase(
        N_(
            "its boxes are shares, and the truth gives no width and height for {picture:quoted}. "
            "Add them to the truth."
        )
    ),
    "not_a_yolo_object": Phrase(
        Nn_(
            "line {line:,} has {n} value, where a true box has 5: class, x, y, width and height. "
            "Outlines and turned boxes are not read.",
            "line {line:,} has {n} values, where a true box has 5: class, x, y, width and height. "
            "Outlines and turned boxes are not read.",
        )
    ),
    "not_a_yolo_detection": Phrase(
        Nn_(
            "line {line:,} has {n} value, where a detection has 6: class, x, y, width, height and "
            "confidence.",
            "line {line:,} has {n} values, where a detection has 6: class, x, y, width, height "
            "and confidence.",
        )
    ),
    "class_without_name": Phrase(
        Nn_(
            "it has objects of class {ids:listed3}, but its data.yaml or classes.txt names only "
            "{n:,} class, counted from 0. Name every class there.",
            "it has objects of class {ids:listed3}, but its data.yaml or classes.txt names only "
            "{n:,} classes, counted from 0. Name every class there.",
        )
    ),
    "voc_needs_names": Phrase(
        N_(
            "VOC's classes have names, and the detector's have numbers. Put a classes.txt in this "
            "folder, with a name a line in the detector's order."
        )
    ),
    "voc_name_unlisted": Phrase(
        N_(
            "it has objects named {names:listed3}, which data.yaml or classes.txt does not list. "
            "Add them there."
        )
    ),
    "voc_lacks_element": Phrase(N_("an object has no {element}. Add it, or remove the object.")),
    "xml_with_entities": Phrase(
        N_(
            "it declares XML entities, which are never expanded. Write their text out, and remove "
            "the declarations."
        )
    ),
    "unknown_pictures": Phrase(
        Nn_(
            "it has detections on {n:,} picture that the truth lacks: {example:quoted}. The "
            "truth's are named like {known:quoted}. Give the truth of the same pictures.",
            "it has detections on {n:,} pictures that the truth lacks, such as {example:quoted}. "
            "The truth's are named like {known:quoted}. Give the truth of the same pictures.",
        )
    ),
    "unknown_classes": Phrase(
        N_(
            "it has detections of class {ids:listed3}, which the truth lacks: its class ids are "
            "{known:listed6}. Add the class to the truth, or remove those detections."
        )
    ),
    "classes_one_lower": Phrase(
        N_("its class ids are off by one: each is one lower than the truth's. Add 1 to each.")
    ),
    "classes_one_higher": Phrase(
        N_(
            "its class ids are off by one: each is one higher than the truth's. Subtract 1 from "
            "each."
        )
    ),
    "classes_of_80": Phrase(
        N_(
            "it numbers COCO's 80 classes from 0 to 79, where the truth has COCO's 91 ids. "
            "Convert them, as Ultralytics' coco80_to_coco91_class does."
        )
    ),
    "classes_of_91": Phrase(
        N_(
            "it has COCO's 91 ids, where the truth numbers the 80 classes from 0 to 79. Convert "
            "them, as Ultralytics' coco91_to_coco80_class does."
        )
    ),
    "classes_in_order": Phrase(
        N_(
            "it numbers the classes from 0, in the truth's order, and not by the truth's ids. "
            "Write those ids instead."
        )
    ),
    "classes_misnamed": Phrase(
        N_(
            "the data.yaml or classes.txt beside it does not name the classes that its boxes lie "
            "on. Correct or remove that file."
        )
    ),
    "note_classes_by_name": Phrase(N_("classes matched by name")),
    "note_classes_one_lower": Phrase(N_("class ids taken as one lower than the truth's")),
    "note_classes_one_higher": Phrase(N_("class ids taken as one higher than the truth's")),
    "note_classes_of_80": Phrase(N_("class ids taken as COCO's 80, from 0")),
    "note_classes_of_91": Phrase(N_("class ids taken as COCO's 91")),
    "note_classes_in_order": Phrase(N_("class ids taken as the truth's classes in order, from 0")),
    "note_ignored_boxes": Phrase(
        Nn_(
            "{n:,} detection of a crowd or a difficult object ignored",
            "{n:,} detections of crowds or difficult objects ignored",
        )
    ),
    "of_class_without_objects": Phrase(N_("of classes that have no object")),
    "boxes_do_not_match": Phrase(
        N_(
            "hardly any detection overlaps an object by {iou:g}. Check that both files are of the "
            "same pictures at the same size, and that a box is left, top, width, height in COCO's "
            "JSON, and centre, width, height in YOLO's text."
        )
    ),
    "pictures_without_detections": Phrase(
        N_(
            "{unseen:,} of the {pictures:,} pictures that hold objects have no detection at all, "
            "so those objects count as missed. If the detector never saw them, give the truth of "
            "just the pictures that it saw."
        )
    ),
    "no_saved_class": Phrase(
        N_("its truth has none of the saved classes, such as {classes:listed3}. Name them alike.")
    ),
    "classes_not_shared": Phrase(
        N_(
            "only the classes that have objects both here and in the saved analysis are shown. "
            "That leaves out {classes:listed6}."
        )
    ),
    "option_not_for_boxes": Phrase(
        N_("these are detections, which have no columns to choose or filter."),
        N_("Leave out {cures[0]}."),
    ),
    "boxes_have_no_column": Phrase(
        N_("detections have no column {column:quoted}. They can be sliced by size."),
        N_("Give {cures[0]}."),
    ),
    "iou_out_of_range": Phrase(
        N_("the overlap is a share above 0 and up to 1, such as 0.5, not {given:quoted}.")
    ),
    "boxes_are_no_table": Phrase(N_("detections are no table, so they have no columns to choose.")),
    "detector_not_turned": Phrase(N_("a detector's higher confidence always means an object.")),
    "goal_needs_true_negatives": Phrase(
        N_("This goal needs true negatives, and a detector has none."),
        N_("Pick by F1, recall, precision, a number of detections or a cost."),
        N_("Choose F1, recall, precision, a number of detections or a cost."),
    ),
    "setting_needs_true_negatives": Phrase(
        N_(
            "A detector has no true negatives, so it has no prevalence, volume of rows or false "
            "positive rate."
        ),
        N_("Leave out --prevalence, --volume and --max-fpr."),
        N_("Assume none."),
    ),
    "figure_needs_true_negatives": Phrase(
        N_("this picture needs true negatives, and a detector has none. Choose another.")
    ),
    "recall_never_found": Phrase(
        N_(
            "A recall of {floor:percent} is out of reach: at any confidence, the detector finds "
            "only {best:percent} of the objects."
        ),
        N_("Ask for less, lower --iou, or save detections of lower confidence too."),
        N_("Ask for less, lower the overlap, or save detections of lower confidence too."),
    ),
    "too_few_found_to_guarantee": Phrase(
        N_(
            "To guarantee a recall of {floor:percent}, {needed:,} objects must be caught here, "
            "and at any confidence the detector finds only {found:,}. Ask for less."
        )
    ),
    "nothing_found": Phrase(N_("The detector finds none of these objects at any confidence.")),
}
