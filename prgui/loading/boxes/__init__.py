"""From a detector's boxes and their truth to `Predictions`.

    coco, yolo, voc ─▶ Detections, Truth ─ aligning ─ overlaps ─ rows ─▶ Predictions

`kinds` tells such files from tables, and `detectors` runs the steps.
"""
