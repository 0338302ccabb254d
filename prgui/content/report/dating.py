"""When a report was made."""

import os
from datetime import UTC, datetime

from prgui.core.errors import Refusal


def made_at() -> datetime:
    """Now; or the moment that SOURCE_DATE_EPOCH fixes, so that a run can be repeated exactly."""
    fixed = os.environ.get("SOURCE_DATE_EPOCH")
    try:
        return datetime.fromtimestamp(int(fixed), UTC) if fixed else datetime.now().astimezone()
    except (ValueError, OverflowError, OSError):
        raise Refusal("bad_source_date", given=str(fixed)) from None
