import io
import tarfile
import zipfile

from recgraph.data.load import load
from recgraph.data.sources.locating import locate
from recgraph.settings import Settings


def load_path(path, **options):
    settings = Settings(data=str(path), **options)
    return load(locate(settings), settings)


def events(loaded):
    """Tuples of user, item, and the weight and time where the log has them."""
    log = loaded.log
    values = [column.tolist() for column in (log.weights, log.times) if column is not None]
    return list(zip(log.user_ids[log.users], log.item_ids[log.items], *values, strict=True))


def labels(loaded):
    return {text: loaded.log.label(item) for item, text in enumerate(loaded.log.item_ids)}


def titles(loaded):
    return {loaded.log.item_ids[item]: title for item, title in loaded.log.titles.items()}


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(members, mode="w:gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content.encode())
            archive.addfile(member, io.BytesIO(content.encode()))
    return buffer.getvalue()


def workbook(**sheets):
    from openpyxl import Workbook

    book, buffer = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()
