"""Compile the kernels of every kind of file."""

from tablemill.engine import compiling


def compile_kernels() -> None:
    compiling.compile_kernels("pdf")
    compiling.compile_kernels("sheet")
