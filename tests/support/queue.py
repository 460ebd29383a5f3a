from celery import current_app
from django.db import connection

from config.base.jobs import note_begun


def run_queued_tasks(queues=("hints", "bulk")):
    """Take real messages off the real queue and run them here. Returns the tasks' names."""
    current_app.loader.import_default_modules()
    names = []
    with current_app.connection_for_read() as broker:
        while message := _next_message(broker.default_channel, queues):
            # A worker, too, drops a task that an earlier release queued under another name.
            if message.headers["task"] not in current_app.tasks:
                continue
            names.append(message.headers["task"])
            task, arguments = current_app.tasks[names[-1]], message.decode()[0]
            note_begun(task, arguments, message.headers["id"], message.headers.get("queued_at"))
            task.run(*arguments)
    return names


def _next_message(channel, queues):
    # The transaction around a test never commits, so its commit hooks are run by hand.
    while connection.run_on_commit:
        connection.run_on_commit.pop(0)[1]()
    return next(filter(None, (channel.basic_get(name, no_ack=True) for name in queues)), None)
