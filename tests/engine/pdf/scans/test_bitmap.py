import cv2
import numpy as np
import pytest

from tablemill.engine.pdf.scans.bitmap import components, selected


@pytest.mark.parametrize("inked", [0, 0.1, 0.4, 1])
def test_components_have_the_boxes_that_opencv_measures(inked):
    mask = (np.random.default_rng(0).random((40, 60)) < inked).view(np.uint8)
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(mask)
    labels, boxes = components(mask)
    assert list(map(list, boxes)) == stats[1:, :4].tolist()
    assert (selected(labels, np.arange(len(boxes)) % 2 == 0) == numbers % 2).all()
