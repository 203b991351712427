"""An estimate of the time at Discord, to tell how old an interaction is without trusting the host's clock."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

import aiohttp

SECONDS_TO_ANSWER = 3

# How far the estimate may lag: a `Date` header is rounded down to the second, and takes time to arrive.
_SECONDS_OF_LAG = 2
_SECONDS_OF_DRIFT = 0.25


class DiscordClock:
    """Discord's time, kept as an offset from the monotonic clock, which setting the host's clock does not move.

    The estimate only decides when to ask Discord whether an interaction is still open, and never rejects one.
    """

    def __init__(self) -> None:
        self._offset: float | None = None

    def http_trace(self) -> aiohttp.TraceConfig:
        """For the client's HTTP session. It sets the clock from the `Date` header at login and at each reconnection."""

        async def read_date(_session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
            if request.method == "GET":
                with suppress(KeyError, ValueError):
                    date = parsedate_to_datetime(request.response.headers["Date"])
                    self._offset = date.timestamp() - time.monotonic()

        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(read_date)
        return trace

    def age_on_arrival(self, created: float) -> float:
        """The age in seconds of an interaction that has just arrived, given the Unix time at which Discord made it.

        One that seems to come from the future shows that the estimate is wrong, and is taken to be too old.
        """
        if self._offset is None:
            return 0
        age = time.monotonic() + self._offset - created
        if age < -_SECONDS_OF_LAG:
            return float("inf")
        self._offset -= min(age, 0)
        return max(age, 0)

    def correct(self, created: float, arrived: float) -> None:
        """Correct the estimate after Discord accepts an interaction that looked late. `arrived` is monotonic time."""
        if self._offset is not None:
            age = arrived + self._offset - created
            # It may really have been slow, so a small error is put down to drift, and corrected in small steps.
            self._offset -= min(age, _SECONDS_OF_DRIFT) if 0 < age < SECONDS_TO_ANSWER else age
