import cv2
import numpy as np
import pytest

from tablemill.engine.pdf.scans.bitmap import closed, components, grown, opened, selected


@pytest.mark.parametrize("inked", [0, 0.1, 0.4, 1])
def test_components_have_the_boxes_that_opencv_measures(inked):
    mask = (np.random.default_rng(0).random((40, 60)) < inked).view(np.uint8)
    mask[10:15] = mask[30] = 0
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(mask)
    labels, boxes = components(mask)
    assert sorted(map(list, boxes)) == sorted(stats[1:, :4].tolist())
    is_wide = np.array([box.width > 2 for box in boxes], bool)
    assert (selected(labels, is_wide) == mask * (stats[numbers, 2] > 2)).all()


@pytest.mark.parametrize("height", [1, 2, 3, 7])
def test_passing_over_blank_rows_changes_no_result(height):
    dice, rectangle = np.random.default_rng(0), np.ones((height | 1, 3), np.uint8)
    steps = {opened: cv2.MORPH_OPEN, closed: cv2.MORPH_CLOSE, grown: cv2.MORPH_DILATE}
    for _ in range(50):
        is_inked = np.repeat(dice.random((30, 1)) < 0.2, 2, axis=0)
        picture = dice.integers(4, size=(60, 20), dtype=np.uint8) * is_inked
        for step, operation in steps.items():
            assert (
                step(picture, 3, height) == cv2.morphologyEx(picture, operation, rectangle)
            ).all()
