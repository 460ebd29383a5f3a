import pytest
from django.db import connection

from config.base import heartbeat
from games import engine
from games.deals import batches
from games.models import Batch, Deal
from games.tasks import resume_unfinished_work
from tests.support.admin import logged, words
from tests.support.deals import stored_deal

pytestmark = pytest.mark.postgresql

DEALS = "/admin/games/deal/"


def generate(editor, count, variant="easy", grade=""):
    return editor.press(DEALS, "Generate deals", variant=variant, grade=grade, count=count)


def test_a_worker_generates_winnable_deals_of_the_grade(editor, run_worker):
    assert "Working: 0 of 2" in generate(editor, 2, "kings", "hard")
    run_worker()
    assert "Finished: 2 of 2" in words(editor.open(Batch.objects.get()))
    assert "2 of 2" in words(editor.open("/admin/games/batch/"))
    deals = editor.listed(DEALS, use="unused")
    assert [(deal.variant, deal.grade) for deal in deals] == [("kings", "hard")] * 2
    assert all(engine.line_wins(deal.start, deal.moves) for deal in deals)


def test_a_grade_is_refused_for_a_variant_that_has_none(editor):
    assert "Easy Yukon has no grades." in generate(editor, 1, grade="gentle")
    assert not Batch.objects.exists()


def test_the_page_says_when_no_worker_is_running(editor):
    assert "No worker is running." in generate(editor, 1)
    heartbeat.record("bulk")
    assert "No worker is running." not in words(editor.open(Batch.objects.get()))


def test_work_goes_on_after_its_worker_is_killed(editor, run_worker):
    generate(editor, 3)
    # The worker took the message, made one deal and died.
    connection.run_on_commit.clear()
    batches.generate_one(Batch.objects.get())
    assert run_worker() == []
    assert "Working: 1 of 3" in words(editor.open(Batch.objects.get()))
    resume_unfinished_work()
    run_worker()
    assert Deal.objects.count() == 3


def test_a_second_worker_on_the_same_batch_makes_no_deal_too_many(editor, run_worker):
    generate(editor, 2)
    as_it_read_it = Batch.objects.get()
    run_worker()
    batches.generate_one(as_it_read_it)
    assert Deal.objects.count() == 2


def test_stopping_keeps_what_is_made(editor, run_worker):
    generate(editor, 500)
    batch = Batch.objects.get()
    batches.generate_one(batch)
    assert "Stopped: 1 of 500" in editor.press(batch, "Stop")
    run_worker()
    assert Deal.objects.count() == 1
    assert logged(batch) == [
        ("edith", "Asked for 500 deals of Easy Yukon."),
        ("edith", "Stopped."),
    ]


def test_a_stopped_import_says_how_far_it_got(editor):
    deals = [stored_deal(index=index, solved=False) for index in range(3)]
    batch = batches.solve("import", [deal.pk for deal in deals], 1)
    Deal.objects.filter(pk=deals[0].pk).update(pending_seconds=None, verdict="lost")
    assert "Stopped: 1 of 3" in editor.press(batch, "Stop")
    editor.press(deals[1], "Solve again", seconds=10)
    assert "1 of 3, stopped" in words(editor.open("/admin/games/batch/"))
    assert editor.link(batch, "Stop") is None


def test_an_unsettled_deal_is_solved_again_with_a_larger_budget(editor, run_worker):
    deal = stored_deal(solved=False)
    Deal.objects.update(verdict="unknown")
    editor.press(deal, "Solve again", seconds=30)
    assert Deal.objects.get().pending_seconds == 30
    run_worker()
    assert "Verdict Winnable" in words(editor.open(deal))
    assert editor.link(deal, "Solve again") is None
