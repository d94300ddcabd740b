"""Why a document could not be read."""


class DocumentError(Exception):
    """The message gives the cause and the remedy; whoever reports it adds the file's name."""


class DamagedError(DocumentError):
    """One reader could not parse the file. Another might."""

    def __init__(self, detail: object) -> None:
        super().__init__(f"the PDF is damaged ({detail}); export or download it again")


class DamagedWorkbookError(DocumentError):
    def __init__(self, detail: object) -> None:
        super().__init__(
            f"the workbook is damaged, or is not one ({detail}); open it and save it as .xlsx"
        )


class PasswordError(DocumentError):
    def __init__(self) -> None:
        super().__init__("the PDF needs a password; add it to the file given to --password-file")


class UnreadScanError(DocumentError):
    """A page that still needs OCR."""


class IllegibleError(UnreadScanError):
    def __init__(self) -> None:
        super().__init__(
            "its script is not one that the OCR model reads, or the scan is too poor; Russian needs"
            " the package tesseract-ocr-rus, and any other script --ocr-model"
        )


class LimitError(DocumentError):
    """The document is larger than a stated limit."""
