import pytest
from django.db import connection, transaction

from config.base.statements import first_row

SUM = "SELECT CAST(%s AS integer) + CAST(%s AS integer)"


def test_a_statement_outlasts_a_rollback_and_a_new_connection(transactional_db):
    with pytest.raises(KeyError), transaction.atomic():  # noqa: PT012
        assert first_row(SUM, 1, 2) == (3,)
        raise KeyError
    assert first_row(SUM, 3, 4) == (7,)
    connection.close()
    assert [first_row(SUM, 5, number) for number in (6, 7)] == [(11,), (12,)]
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT generic_plans + custom_plans FROM pg_prepared_statements")
            assert cursor.fetchall() == [(2,)]


def test_text_stays_text(db):
    text = "'); DROP TABLE games_game; -- $1 %s"
    assert first_row("SELECT CAST(%s AS text)", text) == (text,)
