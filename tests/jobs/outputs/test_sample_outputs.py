import shutil
import subprocess

import pypdfium2
import pytest

from tests.benchmarks.fidelity import check_store


def test_the_samples_word_files_are_valid_and_read_back_to_the_catalog(sample):
    assert [faults for _, faults in check_store(sample.store)] == [[]] * 9


@pytest.mark.system
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_opens_and_prints_the_samples_word_files(sample, tmp_path):
    tables = sample.query("""
        select output, number, string_agg(text, '')
        from cells join tables using (doc_id, table_id) join documents using (doc_id)
        group by all
    """)
    for index, (output, number, _) in enumerate(tables):
        content = sample.outputs()[f"{output}/tables/table_{number:03}.docx"]
        (tmp_path / f"{index}.docx").write_bytes(content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", *tmp_path.glob("*.docx")]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    for index, (*_, text) in enumerate(tables):
        with pypdfium2.PdfDocument(tmp_path / f"{index}.pdf") as pdf:
            printed = "".join(page.get_textpage().get_text_range() for page in pdf)
        # Without a Chinese font on the machine, only the other letters are printed.
        assert {letter for letter in text if letter.isascii() and letter.isalnum()} <= set(printed)
