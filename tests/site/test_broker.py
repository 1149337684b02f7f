from courtpiece_site.celery import app


def test_a_lost_connection_to_the_broker_forgets_its_channel():
    """This rests on a private name in kombu, and fails if that moves."""
    with app.connection_for_write("memory://") as connection:
        lost = connection.default_channel
        assert vars(connection)["_default_channel"] is lost
        connection.collect()
        assert lost not in vars(connection).values()
