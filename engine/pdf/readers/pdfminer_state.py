"""The parts of the graphics state that pdfminer ignores: clipping and opacity."""

from typing import Any, NamedTuple

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdftypes import dict_value, num_value
from pdfminer.psparser import literal_name

from tablemill.engine.arrays import Box
from tablemill.engine.pdf.readers.geometry import apply_to_box, intersect


class Visibility(NamedTuple):
    """What lets ink through to the page."""

    clip: Box
    stroke_alpha: float = 1.0
    fill_alpha: float = 1.0
    blends: bool = False


class ClippingDevice(PDFTextDevice):
    def __init__(self, resources: PDFResourceManager, page_box: Box) -> None:
        super().__init__(resources)
        self.visibility = Visibility(page_box)


class Interpreter(PDFPageInterpreter):
    """Keeps its device's visibility. pdfminer finds each operator's method by its name."""

    device: ClippingDevice

    def get_current_state(self) -> Any:
        return super().get_current_state(), self.device.visibility

    def set_current_state(self, state: Any) -> None:
        own, self.device.visibility = state
        super().set_current_state(own)

    def do_gs(self, name: Any) -> None:
        states = dict_value(self.resources.get("ExtGState", {}))
        state, visibility = dict_value(states.get(literal_name(name), {})), self.device.visibility
        sets_blending = "BM" in state or "SMask" in state
        modes = {literal_name(state.get(key, "None")) for key in ("BM", "SMask")}
        self.device.visibility = Visibility(
            visibility.clip,
            num_value(state.get("CA", visibility.stroke_alpha)),
            num_value(state.get("ca", visibility.fill_alpha)),
            bool(modes - {"Normal", "None"}) if sets_blending else visibility.blends,
        )

    def do_W(self) -> None:
        numbers = [float(number) for segment in self.curpath for number in segment[1:]]
        if numbers:
            xs, ys = numbers[::2], numbers[1::2]
            box = apply_to_box(self.ctm, (min(xs), min(ys), max(xs), max(ys)))
            self.device.visibility = self.device.visibility._replace(
                clip=intersect(self.device.visibility.clip, box)
            )

    def do_W_a(self) -> None:
        self.do_W()
