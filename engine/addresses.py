"""Convert between a cell's address, such as B3, and its row and column counted from 0."""


def column_letters(col: int) -> str:
    """Spell 0 as A and 26 as AA. The letters go on past a workbook's last column, for csv files."""
    higher, last = divmod(col, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + last)


def cell_address(row: int, col: int) -> str:
    return f"{column_letters(col)}{row + 1}"


def parse_address(address: str) -> tuple[int, int]:
    letters, col = address.rstrip("0123456789"), 0
    for letter in letters:
        col = 26 * col + ord(letter) - ord("A") + 1
    return int(address[len(letters) :]) - 1, col - 1
