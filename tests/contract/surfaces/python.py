"""The Python names that the manual gives: how each is called, and what it gives back."""

import inspect
import pickle
import pkgutil
import tempfile
from pathlib import Path
from random import Random

import pytest

import rummy5000
from rummy5000 import Game, Round, Rules
from rummy5000.bots import LEVELS, create_bot
from rummy5000.coach.hints import hint
from rummy5000.env import env
from rummy5000.lab import BatchEnv, Encoder, evaluate, playout
from rummy5000.records import game_file
from support.decks import stacked_round

CALLABLES = {
    "rummy5000": """Round Round.shuffled Round.sample Round.legal_moves Round.play Round.scores
        Round.view Round.copy Round.to_text Round.from_text Game
        Game.deal Rules Rules.preset Rules.replace Rules.as_dict
        View.is_wild View.value View.floating""",
    "rummy5000.bots": "create_bot Bot.choose",
    "rummy5000.coach.hints": "hint",
    "rummy5000.env": "env",
    "rummy5000.lab": """evaluate playout Encoder Encoder.encode Encoder.move_for Encoder.action_for
        BatchEnv BatchEnv.observe BatchEnv.step""",
    "rummy5000.records.game_file": """GameRecord Player RoundRecord.of read_game write_game
        load_game save_game replay""",
}
ERRORS = """rummy5000:IllegalMove rummy5000:MalformedMove rummy5000:AmbiguousMove
    rummy5000.records.game_file:GameFileError"""
PRESETS = "standard quick double-aces jokers penalty five-rounds"
ROUND = "players dealer rules deck totals number moves to_move over"
MOVE = "kind cards count meld end place"
VIEW = """seat players dealer rules totals upcards dealt extra_card first_discard wild_ranks hand
    hand_sizes pile stock melds points to_move over went_out phase discarder debts banned
    top_is_debt stalled history legal_moves round_number"""
# These are reached through a view, so only their attributes are public, and not their names.
PARTS = {"melds": "number kind cards", "history": "seat move offer cards"}
NAMED = (Round, Game, Rules, rummy5000.Move, rummy5000.View, game_file.GameRecord)


def signature(function):
    """A new argument passes if it is optional, and comes after those that go by position."""
    facts, required = {}, []
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for position, parameter in enumerate(parameters):
        if parameter.name == "players_line":  # the reader's own note, which the manual leaves out
            continue
        facts[parameter.name] = {"position": position, "kind": parameter.kind.name}
        if parameter.default is parameter.empty:
            if parameter.kind not in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
                required.append(parameter.name)
        elif isinstance(parameter.default, int | float | str):
            facts[parameter.name]["default"] = parameter.default
    return {"required": " ".join(required), "arguments": facts}


def type_of(value):
    if isinstance(value, list | tuple):
        kind = "list" if isinstance(value, list) else "tuple"
        return f"{kind}[{' | '.join(sorted(set(map(type_of, value))))}]"
    public = (bool, int, float, str, dict, type(None), *NAMED)
    return next((kind.__name__ for kind in public if isinstance(value, kind)), "object")


def attributes(value, names):
    return {name: type_of(getattr(value, name)) for name in names.split() if hasattr(value, name)}


def engine_values():
    round_ = stacked_round("4H 5H 2D 7H KC", "4C 6H 9D 9S 9H", "2S 10C KD", pile="4S", stock="9C")
    moves = "draw; meld 4H 5H 2D=6H; discard 7H; pass; rummy m1 high; discard KD; take 1"
    moves += "; steal 6H m1.3; meld 9D 9S 9H; lay 2D m2; discard 4C"
    for number, move in enumerate(moves.split("; ")):
        round_.play(move)
        view = round_.view(round_.to_move)
        yield f"after move {number}, {move}", {
            "phase": view.phase,
            "notation": str(view.history[-1].move),
            "Move": attributes(view.history[-1].move, MOVE),
            "View": attributes(view, VIEW),
            "history": attributes(view.history[-1], PARTS["history"]),
        }  # fmt: skip
    yield "a meld", attributes(view.melds[0], PARTS["melds"])
    yield "a meld's card", attributes(view.melds[0].cards[0], "card owner wild stands_for points")
    yield "a round", attributes(round_, ROUND)
    results = {
        "legal_moves": round_.legal_moves(),
        "scores": round_.scores(),
        "copy": round_.copy(),
        "sample": Round.sample(view, Random(0)),
        "a watcher's view": round_.view(None),
        "a pickled view": pickle.loads(pickle.dumps(view)),
        "is_wild": view.is_wild("2D"),
        "value": view.value("2D"),
        "floating": view.floating(0),
        "replace": Rules().replace(jokers=1),
        **{level: create_bot(level, seed=1, think_ms=5).choose(view) for level in LEVELS},
    }
    yield "results", {name: type_of(result) for name, result in results.items()}
    yield "a hint", attributes(hint(view, think_ms=5), "moves reason message")
    with pytest.raises(rummy5000.AmbiguousMove) as doubt:
        stacked_round("4H 5H 2D 7H KC", "2S 10C KD", moves="draw; meld 2D 5H 4H")
    yield "a refusal", attributes(doubt.value, "code readings")


def game_values():
    game = Game(players=2, seed=1, rules=Rules(target=100))
    bot = create_bot("medium")
    while not game.over:
        round_ = game.deal()
        while not round_.over:
            round_.play(bot.choose(round_.view(round_.to_move)))
    yield "a game", attributes(game, "dealer totals rounds winner over")
    players = (game_file.Player("Ann"), game_file.Player("Bo"))
    record = game_file.GameRecord(players=players, rounds=(game_file.RoundRecord.of(round_),))
    with tempfile.TemporaryDirectory() as folder:
        game_file.save_game(record, Path(folder, "game.rummy"))
        yield "load_game gives", type_of(game_file.load_game(Path(folder, "game.rummy")))
    text = game_file.write_game(record)
    yield "write_game gives", type_of(text)
    yield "a replay", attributes(game_file.replay(game_file.read_game(text)), "rounds")
    with pytest.raises(game_file.GameFileError) as fault:
        game_file.read_game("rummy5000 game 1\nnonsense\n")
    yield "a file's fault", attributes(fault.value, "line cause")


def environment_values():
    table = env(players=2)
    table.reset(seed=1)
    agent = table.agent_selection
    action = table.action_for(table.view(agent).legal_moves[0])
    yield "env agents", " ".join(table.agents)
    yield "env moves", {"action_for": action, "move_for": str(table.move_for(action))}
    for name in ("action_blocks", "observation_parts"):
        yield f"env {name}", {key: repr(span) for key, span in getattr(table, name).items()}
    for name, array in table.observe(agent).items():
        yield f"env {name}", f"{array.dtype} {array.shape}"


def lab_values():
    round_ = Round.shuffled(players=2, dealer=1, seed=7)
    view = round_.view(0)
    yield "an option", attributes(evaluate(view, playouts=4)[0], "moves value error")
    yield "playout gives", type_of(playout(round_))
    yield "encode gives", [f"{array.dtype} {array.shape}" for array in Encoder(2).encode(view)]
    batch = BatchEnv(3, seed=1).observe()
    for name in ("observation", "action_mask", "seat", "rewards", "done"):
        yield f"batch {name}", f"{getattr(batch, name).dtype} {getattr(batch, name).shape}"


def observe():
    facts = {
        f"{module}:{name}": signature(pkgutil.resolve_name(f"{module}:{name}"))
        for module, names in CALLABLES.items()
        for name in names.split()
    }
    for name in ERRORS.split():
        bases = {base.__name__ for base in pkgutil.resolve_name(name).__mro__}
        facts[name] = sorted(bases & {"ValueError", "IllegalMove"})
    facts["LEVELS"] = {"is": type_of(LEVELS), "holds": list(LEVELS)}
    facts["house rules"] = attributes(Rules(), " ".join(Rules().as_dict()))
    for preset in PRESETS.split():
        values = Rules.preset(preset).as_dict()
        facts[f"preset {preset}"] = {key: repr(value) for key, value in values.items()}
    return facts | dict([*engine_values(), *game_values(), *environment_values(), *lab_values()])
