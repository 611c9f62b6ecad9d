"""Which function answers each address. A module is imported when it is first asked for.

A route is `async (site, request, **parts of the path)`. A LINE, which is a WebSocket or an event
stream, also takes the `Line`, after the request. The first that matches wins.
"""

ROUTES = """
    GET     /                           home.first
    GET     /new                        home.set_up
    GET     /history                    home.history
    GET     /standings                  scorepad.standings

    POST    /play                       tables.play_now
    POST    /new                        tables.play_bots
    GET     /t/:table_id                tables.page
    LINE    /t/:table_id/ws             tables.socket
    GET     /t/:table_id/game.rummy     tables.game_file
    POST    /t/:table_id/delete         tables.delete

    GET     /learn                      rules.lessons
    POST    /learn/game                 rules.first_game
    POST    /learn/:name                rules.start_lesson
    GET     /rules                      rules.book
    GET     /rules/edit                 rules.editor
    GET     /rules.toml                 rules.file
    POST    /api/rules/check            rules.check
    POST    /api/rules/import           rules.import_file
    GET     /api/rules/sets             rules.list_sets
    POST    /api/rules/sets             rules.save_set
    DELETE  /api/rules/sets/:set_id     rules.delete_set

    GET     /scorepad/import            sheets.page
    POST    /scorepad/import/preview    sheets.preview
    POST    /scorepad/import            sheets.import_sheet
    GET     /scorepad/:pad_id/scores.csv    sheets.export_csv
    GET     /scorepad/:pad_id/scores.xlsx   sheets.export_xlsx

    GET     /scorepad                   scorepad.start_page
    POST    /scorepad                   scorepad.start
    GET     /scorepad/:pad_id           scorepad.page
    DELETE  /scorepad/:pad_id           scorepad.delete
    GET     /scorepad/:pad_id/state     scorepad.state
    LINE    /scorepad/:pad_id/ws        scorepad.news
    POST    /scorepad/:pad_id/changes   scorepad.change
    POST    /scorepad/:pad_id/trial     scorepad.trial

    GET     /puzzles                    puzzles.themes
    POST    /puzzles                    puzzles.start_next
    GET     /puzzles/:puzzle_id         puzzles.linked
    POST    /puzzles/:puzzle_id         puzzles.start

    GET     /daily                      daily.page
    POST    /daily                      daily.start
    GET     /daily/:day                 daily.page
    GET     /daily/:day/scores          daily.scorecard

    GET     /strategy                   study.strategy
    GET     /replay                     study.files
    POST    /replay                     study.open_file
    POST    /replay/:game_id/delete     study.forget_file
    GET     /:source/:game_id/replay    study.replay
    GET     /:source/:game_id/review    study.review
    GET     /:source/:game_id/rounds/:number    study.round_film
    POST    /:source/:game_id/again     study.try_again
    LINE    /:source/:game_id/findings  review.findings_stream
    GET     /progress                   review.progress_page
    LINE    /progress/games             review.progress_stream

    GET     /device                     device.page
    POST    /device/backup              device.back_up
    POST    /device/restore             device.restore_backup
"""

TABLE = [line.split() for line in ROUTES.splitlines() if line.strip()]


def find_route(method: str, path: str) -> tuple[str, str, dict[str, str]] | None:
    """The module, the function, and the parts of the path that it takes."""
    parts = path.split("/")
    for wanted, pattern, route in TABLE:
        names = pattern.split("/")
        if wanted != method or len(names) != len(parts):
            continue
        pairs = list(zip(names, parts, strict=True))
        if all(name == part or name.startswith(":") for name, part in pairs):
            module, function = route.split(".")
            return module, function, {name[1:]: part for name, part in pairs if name[:1] == ":"}
    return None
