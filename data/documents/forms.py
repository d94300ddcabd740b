"""Invented documents that are printed as "Key: value"."""

from PIL import Image

from data.documents.text import CHINESE, Font
from data.documents.typesetter import MARGIN, RunningText, Typesetter

TITLE = Font(CHINESE, 16, 32)  # the face has Cyrillic letters too
BODY = Font(CHINESE, 11, 18)
SMALL = Font(CHINESE, 9, 12)
PHOTO_SIDE = 120

APPEALS = (
    """Шифр: 1041
Автор: Соколова Мария Петровна
E-mail: sokolova@example.org
Тема обращения: Освещение
Регион: Тверская область
Дата вопроса: 03.02.2025
Вопрос: Во дворе нашего дома уже вторую неделю не горят фонари.
Автор прежнего обращения ответа не получил.""",
    """Шифр: 1042
Дата вопроса: 31.02.2025
Заявитель: Орлов Денис
Вопрос: Когда откроют новую школу?""",
    """Шифр: 1043
Автор обращения: Ким Анна
Регион: Пермский край
Вопрос: Прошу заменить знак у переезда.
Регион: это слово здесь лишь часть вопроса.""",
)
NOTICE = """一、项目基本情况
1、项目编号：QH2025-GK-017
2、项目名称：青禾市图书馆新馆阅览桌椅、密集书架及自助借还设备采购与安装服务项目（第二次）
3、采购方式：公开招标
4、预算金额：186.5万元（人民币）
二、联系方式
采 购 人：青禾市图书馆
地址：青禾市书院路18号"""


def appeals() -> Typesetter:
    document = Typesetter("Обращения", RunningText("Приёмная граждан", "Стр. {page}", SMALL))
    document.paragraph("Обращения за февраль", TITLE, "center")
    first, second, third = APPEALS
    document.paragraph(first, BODY)
    attach_photo(document, "navy")
    document.paragraph(second, BODY)
    document.skip(BODY.leading)
    document.paragraph(third, BODY)
    document.end_page()
    attach_photo(document, "olive")
    return document


def attach_photo(document: Typesetter, color: str) -> None:
    document.skip(PHOTO_SIDE + BODY.leading)
    photo = Image.new("RGB", (8, 8), color)
    document.canvas.drawInlineImage(photo, MARGIN, document.y, PHOTO_SIDE, PHOTO_SIDE)
    document.skip(BODY.leading)


def tender_notice() -> Typesetter:
    document = Typesetter("招标公告", RunningText("青禾市公共资源交易中心", "第 {page} 页", SMALL))
    document.paragraph("招标公告", TITLE, "center")
    document.paragraph(NOTICE, BODY)
    return document
