import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.deals.files import MAX_BYTES
from games.models import Batch, Deal
from tests.support.admin import logged, words
from tests.support.positions import DATA, labelled

IMPORT = "/admin/games/deal/import/"
BOARD = (DATA / "deal-files" / "pysol-24.txt").read_text()


def upload(content):
    return SimpleUploadedFile("deals.txt", content)


def test_pasted_deals_are_stored_and_then_solved_by_a_worker(editor, run_worker):
    deals = [labelled("hard-deals", label)[0] for label in ("winnable", "lost")]
    page = editor.submit(IMPORT, variant="hard", text="\r\n".join(deals), why="From the club")
    assert "Imported 2 new deals." in words(page)
    assert "Working: 0 of 2" in words(page)
    run_worker()
    batch = Batch.objects.get()
    assert "Finished: 2 of 2 1 winnable 1 lost" in words(editor.open(batch))
    assert [deal.position for deal in editor.listed(editor.link(batch, "See the deals"))] == deals[
        ::-1
    ]
    assert logged(batch) == [("edith", "Imported 2 new deals. Why: From the club")]


def test_an_upload_and_a_paste_of_one_deal_store_it_once(editor):
    editor.submit(IMPORT, variant="hard", file=upload(BOARD.encode("utf-16")))
    page = editor.submit(IMPORT, variant="hard", text=BOARD.replace("S", "♠"))
    assert "1 was already stored." in words(page)
    assert Deal.objects.count() == 1


def test_a_fault_is_named_and_the_pasted_text_is_kept(editor):
    page = editor.submit(IMPORT, variant="hard", text=BOARD + BOARD.replace("8D AS", "8D <b>"))
    assert "Line 14: '<b>' in pile 7 is not a card such as TH. Nothing was stored." in words(page)
    assert "<b>" not in page.text
    assert "9H QS 8H 8D AS" in page.text
    assert not Deal.objects.exists()


def test_it_asks_for_exactly_one_of_a_paste_and_a_file(editor):
    for given in ({}, {"text": BOARD, "file": upload(BOARD.encode())}):
        assert "Either paste deals or" in words(editor.submit(IMPORT, variant="hard", **given))


@pytest.mark.parametrize("size", [MAX_BYTES + 1, 2 * MAX_BYTES])
@pytest.mark.parametrize("field", ["text", "file"])
def test_more_than_five_megabytes_is_refused_by_name(editor, field, size):
    text = f"{BOARD}#".ljust(size, "x")
    given = text if field == "text" else upload(text.encode())
    page = editor.submit(IMPORT, variant="hard", **{field: given})
    assert page.status_code == 413
    assert "at most 5 MB" in words(page)
    assert not Deal.objects.exists()


def test_an_import_needs_the_csrf_token(editor):
    assert editor.post(IMPORT, {"variant": "hard", "text": BOARD}).status_code == 403
    assert not Deal.objects.exists()
