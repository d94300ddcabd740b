"""PDFium's C functions, callable from kernels. Handles and pointers are plain integers.

Each function is linked by its name when a kernel is loaded, so the kernels can be cached.
"""

import ctypes
from typing import Any

import llvmlite.binding
import pypdfium2.raw
from numba import types

from tablemill.engine.arrays import IS_INTERPRETED

TEXT_OBJECT, PATH_OBJECT, FORM_OBJECT = 1, 2, 5
EVEN_ODD = 1  # the fill mode
NATIVE_TYPES = {
    None: types.void,
    ctypes.c_int32: types.int32,
    ctypes.c_int64: types.int64,
    ctypes.c_float: types.float32,
}


def link(name: str) -> Any:
    function = getattr(pypdfium2.raw, name)
    if IS_INTERPRETED:
        result, *arguments = map(plain_type, (function.restype, *function.argtypes))
        return ctypes.CFUNCTYPE(result, *arguments)(address(function))
    llvmlite.binding.add_symbol(name, address(function))
    signature = native_type(function.restype)(*map(native_type, function.argtypes))
    return types.ExternalFunction(name, signature)


def plain_type(c_type: Any) -> Any:
    if c_type in (None, ctypes.c_float):
        return c_type
    return ctypes.c_int32 if ctypes.sizeof(c_type) == 4 else ctypes.c_int64


def native_type(c_type: Any) -> Any:
    return NATIVE_TYPES[plain_type(c_type)]


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


get_crop = link("FPDF_GetPageBoundingBox")
get_rotation = link("FPDFPage_GetRotation")
count_page_objects = link("FPDFPage_CountObjects")
get_page_object = link("FPDFPage_GetObject")
count_form_objects = link("FPDFFormObj_CountObjects")
get_form_object = link("FPDFFormObj_GetObject")

get_type = link("FPDFPageObj_GetType")
get_matrix = link("FPDFPageObj_GetMatrix")
get_bounds = link("FPDFPageObj_GetBounds")
get_fill_color = link("FPDFPageObj_GetFillColor")
get_stroke_color = link("FPDFPageObj_GetStrokeColor")
get_mark = link("FPDFPageObj_GetMarkedContentID")
has_transparency = link("FPDFPageObj_HasTransparency")

get_clip = link("FPDFPageObj_GetClipPath")
count_clip_paths = link("FPDFClipPath_CountPaths")
count_clip_segments = link("FPDFClipPath_CountPathSegments")
get_clip_segment = link("FPDFClipPath_GetPathSegment")

get_draw_mode = link("FPDFPath_GetDrawMode")
count_segments = link("FPDFPath_CountSegments")
get_segment = link("FPDFPath_GetPathSegment")
get_segment_point = link("FPDFPathSegment_GetPoint")
get_segment_verb = link("FPDFPathSegment_GetType")

get_font = link("FPDFTextObj_GetFont")
get_font_name = link("FPDFFont_GetBaseFontName")
get_font_size = link("FPDFTextObj_GetFontSize")
get_render_mode = link("FPDFTextObj_GetTextRenderMode")
is_embedded = link("FPDFFont_GetIsEmbedded")
set_render_mode = link("FPDFTextObj_SetTextRenderMode")
set_stroke_width = link("FPDFPageObj_SetStrokeWidth")
set_matrix = link("FPDFPageObj_SetMatrix")

load_text_page = link("FPDFText_LoadPage")
close_text_page = link("FPDFText_ClosePage")
count_chars = link("FPDFText_CountChars")
get_unicode = link("FPDFText_GetUnicode")
is_generated = link("FPDFText_IsGenerated")
is_line_end_hyphen = link("FPDFText_IsHyphen")
get_char_object = link("FPDFText_GetTextObject")
get_char_origin = link("FPDFText_GetCharOrigin")
get_char_box = link("FPDFText_GetLooseCharBox")
