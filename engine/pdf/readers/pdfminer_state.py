"""The parts of the graphics state that pdfminer ignores: clipping and opacity."""

from typing import Any, NamedTuple

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdftypes import dict_value, num_value
from pdfminer.psparser import literal_name

from tablemill.engine.arrays import Box
from tablemill.engine.pdf.readers.geometry import apply_to_box, intersect


class Veil(NamedTuple):
    """What lets ink through to the page."""

    clip: Box
    stroke_alpha: float = 1.0
    fill_alpha: float = 1.0
    blends: bool = False


class VeiledDevice(PDFTextDevice):
    def __init__(self, resources: PDFResourceManager, page_box: Box) -> None:
        super().__init__(resources)
        self.veil = Veil(page_box)


class Interpreter(PDFPageInterpreter):
    """Keeps its device's veil. pdfminer finds each operator's method by its name."""

    device: VeiledDevice

    def get_current_state(self) -> Any:
        return super().get_current_state(), self.device.veil

    def set_current_state(self, state: Any) -> None:
        own, self.device.veil = state
        super().set_current_state(own)

    def do_gs(self, name: Any) -> None:
        states = dict_value(self.resources.get("ExtGState", {}))
        state, veil = dict_value(states.get(literal_name(name), {})), self.device.veil
        sets_blending = "BM" in state or "SMask" in state
        modes = {literal_name(state.get(key, "None")) for key in ("BM", "SMask")}
        self.device.veil = Veil(
            veil.clip,
            num_value(state.get("CA", veil.stroke_alpha)),
            num_value(state.get("ca", veil.fill_alpha)),
            bool(modes - {"Normal", "None"}) if sets_blending else veil.blends,
        )

    def do_W(self) -> None:
        numbers = [float(number) for segment in self.curpath for number in segment[1:]]
        if numbers:
            xs, ys = numbers[::2], numbers[1::2]
            box = apply_to_box(self.ctm, (min(xs), min(ys), max(xs), max(ys)))
            self.device.veil = self.device.veil._replace(clip=intersect(self.device.veil.clip, box))

    def do_W_a(self) -> None:
        self.do_W()
