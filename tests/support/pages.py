"""A ball with its pages served on loopback, and the people who open them."""

import html
import json
import re
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack

import httpx

from fritillus_host.hall.serving import open_site
from tests.support.running import RunningBall

ROOM = "127.0.0.2"  # stands for the laptop's address on the venue's Wi-Fi
CONTROL = {"X-Fritillus": "1"}


def words_of(markup):
    """What a person reads in it."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def client(url):
    return httpx.Client(base_url=url, trust_env=False, verify=False, timeout=60)


def first_parts(person, path):
    """What a page that opens this feed is sent first."""
    with person.stream("GET", path) as response:
        assert response.status_code == 200
        for line in response.iter_lines():
            if line.startswith("data: "):
                return json.loads(line.removeprefix("data: "))
    raise AssertionError("the feed ended")


class ServedBall(RunningBall):
    """Time is simulated, and stands still while a request is answered."""

    def __init__(self, path):
        self._lasting = ExitStack()
        self.networks = {ROOM: "Wi-Fi"}
        self.site = self._lasting.enter_context(open_site(0, find_addresses=lambda: self.networks))
        self._hands = self._lasting.enter_context(ThreadPoolExecutor(1))
        self.guest = self._lasting.enter_context(client(self.site.url))
        self.organiser = self._lasting.enter_context(client(self.site.url))
        super().__init__(path)
        self.organiser.get("/desk", params={"key": self.evening.keys.desk})

    def start_logger(self, path=None):
        super().start_logger(path)
        self._running.enter_context(self.site.showing(self.evening))

    def close(self):
        self.stop_logger()
        self._lasting.close()

    def answered(self, request, *arguments, **options):
        """Keep the logger's thread turning, since some requests wait for it."""
        answer = self._hands.submit(request, *arguments, **options)
        while not wait([answer], 0.005).done:
            self.service.step()
        return answer.result()

    def post(self, person, path, content=None, **fields):
        body = {"data": fields} if content is None else {"content": content}
        return self.answered(person.post, path, headers=CONTROL, **body)

    def view(self, card):
        """What the phone at this card's address shows."""
        return self.answered(first_parts, self.guest, card + "view")["view"]

    def tap(self, card, choice="throw"):
        """Make a choice on that phone, as its page does; gives the next view."""
        answer = self.post(self.guest, card + "choose", view=self.view(card)["id"], choice=choice)
        assert answer.status_code == 200, answer.text
        return answer.json()["view"]

    def do(self, control, **fields):
        """Press something at the desk; gives what the desk says, whether done or refused."""
        answer = self.post(self.organiser, f"/desk/do/{control}", **fields)
        assert answer.status_code in (200, 400), answer.text
        return answer.json().get("say", answer.json().get("problem"))

    def upload_plan(self, file):
        """Upload it and press Use this plan, if the preview offers that; gives its words."""
        preview = self.post(self.organiser, "/desk/plan/upload?name=plan.csv", file).json()["go"]
        page = html.unescape(self.organiser.get(preview).text)
        if button := re.search(r'data-post="([^"]*)"[^>]*>Use this plan<', page):
            assert self.post(self.organiser, button[1]).status_code == 200
        return words_of(page)

    def read(self, path, person=None):
        answer = (person or self.organiser).get(path)
        assert answer.status_code == 200, words_of(answer.text)
        return words_of(answer.text)
