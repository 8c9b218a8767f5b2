"""`passalong hook`: whatever happens, the client gets a valid reply, in time, and exit status 0."""

import _thread
import sys
import time

from passalong.relay import Handler, Message, channel, place

PAYLOAD_LIMIT = 64 * 1024 * 1024
# Clients give up on a hook after 10 seconds. These two leave time to do the work here if the service is silent.
_INPUT_SECONDS, _SERVICE_SECONDS = 6, 2.5


def run(client: str, handle_here: Handler) -> None:
    """Answer the payload on standard input, and exit."""
    request, answering = place.request("hook", client=client, payload=None), _thread.allocate_lock()

    def give_up_on_input() -> None:
        time.sleep(_INPUT_SECONDS)
        if answering.acquire(blocking=False):
            _answer_here(request, handle_here)

    _thread.start_new_thread(give_up_on_input, ())
    payload = sys.stdin.buffer.read(PAYLOAD_LIMIT + 1)
    answering.acquire()
    request["payload"] = payload
    if connection := channel.connect(request["home"]):
        try:
            reply = connection.ask(request, _SERVICE_SECONDS)
        except OSError:
            connection.socket.close()
        else:
            _print(reply)
            connection.confirm()
            place.leave()
    _answer_here(request, handle_here)


def _answer_here(request: Message, handle_here: Handler) -> None:
    reply = handle_here(request)
    try:
        _print(reply)
        reply["finish"](True)
    finally:
        place.leave()


def _print(reply: Message) -> None:
    sys.stdout.buffer.write(reply["output"])
    sys.stdout.buffer.flush()
