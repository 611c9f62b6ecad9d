"""Which function answers each address. The first that matches wins.

A LINE is a WebSocket. A route with a last word needs that capability of its host. Modules are named
and not imported, so that a phone loads only what the page in hand uses.
"""

import re
from dataclasses import dataclass
from functools import cached_property

TABLE = """
GET    /                                  history.routes.first_page
GET    /history                           history.routes.history
GET    /standings                         history.routes.standings
GET    /api/tables                        history.routes.list_tables

GET    /new                               games.routes.set_up
POST   /new                               games.routes.new_table
POST   /play                              games.routes.play_now
POST   /friends                           games.routes.new_table           shared
GET    /join                              games.routes.ask_for_code        shared
POST   /join                              games.routes.join_by_code        shared
GET    /t/{table_id}                      games.routes.table_page
LINE   /t/{table_id}/ws                   games.routes.table_socket
GET    /t/{table_id}/game.rummy           games.routes.game_file
POST   /t/{table_id}/delete               games.routes.delete_table
POST   /t/{table_id}/decline              games.routes.decline             shared
GET    /t/{table_id}/invite               games.routes.invitation          shared
GET    /t/{table_id}/missed               games.routes.missed_moves        shared

GET    /rules                             rules.book.book
GET    /rules.toml                        rules.book.rules_file
GET    /rules/edit                        rules.editor.editor
POST   /api/rules/check                   rules.editor.check
POST   /api/rules/nearest                 rules.editor.nearest
POST   /api/rules/import                  rules.editor.import_file
GET    /api/rules/sets                    rules.editor.list_sets
POST   /api/rules/sets                    rules.editor.save_set
DELETE /api/rules/sets/{set_id}           rules.editor.delete_set

GET    /scorepad/import                   scorepads.sheets.import_page
POST   /scorepad/import                   scorepads.sheets.import_sheet
POST   /scorepad/import/preview           scorepads.sheets.preview
GET    /scorepad                          scorepads.routes.start_page
POST   /scorepad                          scorepads.routes.start
DELETE /scorepad/{pad_id}                 scorepads.routes.delete
POST   /scorepad/{pad_id}/changes         scorepads.routes.change
POST   /scorepad/{pad_id}/trial           scorepads.routes.trial
GET    PAD                                scorepads.routes.page
GET    PAD/state                          scorepads.routes.state
LINE   PAD/ws                             scorepads.routes.news
GET    PAD/scores.{ending}                scorepads.sheets.export_sheet
GET    /scorepad/{pad_id}/share           scorepads.routes.share           shared
POST   /scorepad/{pad_id}/table           scorepads.moving.move_to_table   shared
GET    /t/{table_id}/scorepad             scorepads.moving.offer_move      shared
POST   /t/{table_id}/scorepad             scorepads.moving.move_to_pad     shared

GET    /learn                             learn.lessons.list_lessons
POST   /learn/game                        learn.lessons.first_game
POST   /learn/{name}                      learn.lessons.start_lesson
GET    /strategy                          learn.lessons.strategy
GET    /puzzles                           learn.puzzles.puzzles
POST   /puzzles                           learn.puzzles.start
GET    /puzzles/{puzzle_id}               learn.puzzles.puzzles
POST   /puzzles/{puzzle_id}               learn.puzzles.start
GET    /daily                             learn.daily.daily_page
POST   /daily                             learn.daily.start
GET    /daily/{day}                       learn.daily.daily_page
GET    /daily/{day}/scores                learn.daily.scorecard
GET    /replay                            learn.replays.files_page
POST   /replay                            learn.replays.open_file
POST   /replay/{file_id}/delete           learn.replays.forget_file
GET    GAME/replay                        learn.replays.study_page
GET    GAME/review                        learn.replays.study_page
GET    GAME/rounds/{number}               learn.replays.round_film
POST   GAME/again                         learn.replays.try_again
GET    GAME/analyse                       learn.analysis.open_move
GET    GAME/findings                      learn.reviews.findings_stream
GET    /progress                          learn.progress.progress_page
GET    /rating                            learn.progress.standing_stream
GET    /progress/games                    learn.progress.progress_stream
GET    /analyse                           learn.analysis.board_page
POST   /analyse                           learn.analysis.analyse
POST   /analyse/play                      learn.analysis.play_from

GET    /room                              rooms.entry.own_room             shared
GET    /rooms                             rooms.entry.list_rooms           shared
POST   /rooms                             rooms.entry.open_room            shared
GET    ROOM/join/{key}                    rooms.entry.invitation           shared
POST   ROOM/join/{key}                    rooms.entry.join                 shared
POST   ROOM/join/{key}/return             rooms.entry.ask_to_return        shared
POST   ROOM/returns/{code}                rooms.entry.answer_return        shared
GET    ROOM                               rooms.routes.room_page           shared
POST   ROOM/tables                        rooms.routes.start_table         shared
GET    ROOM/standings                     rooms.routes.standings           shared
GET    ROOM/daily                         learn.daily.room_ranking         shared
GET    ROOM/members                       rooms.routes.members_page        shared
POST   ROOM/members/{number}/remove       rooms.routes.remove              shared
POST   ROOM/members/{number}/keeper       rooms.routes.hand_over           shared
POST   ROOM/link                          rooms.routes.replace_link        shared
POST   ROOM/name                          rooms.routes.rename              shared
POST   ROOM/settings                      rooms.routes.configure           shared
POST   ROOM/leave                         rooms.routes.leave               shared
GET    ROOM/scorepads                     rooms.scorepads.scorepads_page   shared
POST   ROOM/scorepads                     rooms.scorepads.start_pad        shared
GET    ROOM/scorepads/{pad_id}            rooms.scorepads.open_pad         shared
GET    ROOM/scorepads/{pad_id}/names      rooms.scorepads.names_page       shared
POST   ROOM/scorepads/{pad_id}/names      rooms.scorepads.tie_names        shared
POST   ROOM/scorepads/{pad_id}/remove     rooms.scorepads.take_out         shared

GET    /device                            people.backups.backup_page       backups
POST   /device/backup                     people.backups.back_up           backups
POST   /device/restore                    people.backups.restore           backups
GET    /device                            people.devices.offer_link        shared
POST   /device                            people.devices.make_link         shared
GET    /device/link                       people.devices.link_page         shared
POST   /device/link                       people.devices.use_link          shared
POST   /device/claims/{claim_id}          people.devices.answer_claim      shared
GET    /preferences                       people.preferences.read          shared
PUT    /preferences                       people.preferences.write         shared
GET    /data                              people.data.data_page            shared
GET    /data/rummy5000.zip                people.data.download_data        shared
POST   /data/erase                        people.data.erase_data           shared
GET    /notifications/key                 people.notifications.server_key  push
PUT    /notifications/device              people.notifications.subscribe   push
DELETE /notifications/device              people.notifications.unsubscribe push
GET    /other-homes                       people.network.other_homes       network
GET    /network                           people.network.status            network
POST   /network/open                      people.network.open_network      network
"""

# A path that starts with one of these stands for each of its addresses.
PREFIXES = {
    "PAD": ("/scorepad/{pad_id}", "/scorepad/{pad_id}/follow/{key}"),
    "GAME": ("/t/{table_id}", "/replay/{file_id}"),
    "ROOM": ("/room/{room_id}",),
    "": ("",),
}


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: str
    needs: str | None = None

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>[^/]+)", re.escape(self.path)))

    def match(self, method: str, path: str) -> dict[str, str] | None:
        """The parts of the path, if this route answers it."""
        # The cheap tests come first, so that a phone compiles few of the patterns.
        if method != self.method or path.count("/") != self.path.count("/"):
            return None
        found = path.startswith(self.path.partition("{")[0]) and self._pattern.fullmatch(path)
        return found.groupdict() if found else None


ROUTES = [
    Route(method, prefix + slash + rest, *others)
    for method, path, *others in map(str.split, filter(None, TABLE.splitlines()))
    for name, slash, rest in [path.partition("/")]
    for prefix in PREFIXES[name]
]
