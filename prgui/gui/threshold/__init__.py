"""The Threshold tab: one model at its threshold."""
