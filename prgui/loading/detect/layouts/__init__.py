"""The table of layouts. Each recogniser takes a `Profile` and yields its proposals."""

from prgui.loading.detect.layouts.column_a_class import column_a_class
from prgui.loading.detect.layouts.column_a_model import column_a_model
from prgui.loading.detect.layouts.several_labels import several_labels
from prgui.loading.detect.layouts.summaries import counts, curve_points
from prgui.loading.detect.layouts.top_class import top_class

LAYOUTS = (column_a_model, column_a_class, top_class, several_labels, counts, curve_points)
