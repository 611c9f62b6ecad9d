"""For the daily deal: a clock that a test sets, so that no real midnight decides it, and haste."""

import time
from datetime import datetime

from rummy5000.app.host import Host

PLAY_ROUND = """(table) => new Promise((done) => {
  const socket = new WebSocket(`${(table ?? location.href).replace("http", "ws")}/ws?legal=1`);
  const send = (command) => socket.send(JSON.stringify({ id: `${Math.random()}`, ...command }));
  let state, before, answered;
  socket.onmessage = ({ data }) => {
    state = { ...state, ...JSON.parse(data).state };
    const { at, sheet, phase, legal, call } = state;
    before ??= sheet.rounds.length;
    if (sheet.rounds.length > before) return done(socket.close());
    if (answered === at) return;
    answered = at;
    const move = legal.find((each) => /^(draw|meld|lay)/.test(each)) ?? legal.at(-1);
    if (phase === "result") send({ type: "ready", window: at });
    else if (call?.may_pass) send({ type: "pass", window: at });
    else if (move) send({ type: "move", at, moves: [move] });
  };
})"""


def set_time(monkeypatch, moment):
    """The clock runs on from then, since tables wait by it."""
    offset = datetime.fromisoformat(f"{moment}Z").timestamp() - time.time()
    monkeypatch.setattr(Host, "now", lambda _: time.time() + offset)


def play_round(screen, table=None):
    """Hurry through the next round of the page's table, or another, over a socket of its own."""
    screen.page.evaluate(PLAY_ROUND, table)
