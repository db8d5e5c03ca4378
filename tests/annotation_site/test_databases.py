import socket

import pytest
from django.db import connection


@pytest.mark.skipif(connection.vendor != "postgresql", reason="about PostgreSQL's connections")
def test_both_ends_of_a_connection_soon_give_up_on_a_vanished_machine():
    with connection.cursor() as cursor:
        cursor.execute("SELECT name, setting FROM pg_settings WHERE name LIKE 'tcp_%%'")
        theirs = dict(cursor.fetchall())
    assert (theirs["tcp_user_timeout"], theirs["tcp_keepalives_idle"]) == ("15000", "5")
    with socket.fromfd(connection.connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as ours:
        assert ours.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) == 60_000
