"""A daily deal's table: everyone plays it out alone, once, on the same terms."""

from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.words import t

ONE_ATTEMPT = t("The daily deal has one attempt. There is a new deal every day.")


def require_allowed(command: commands.Change) -> None:
    match command:
        case commands.Undo():
            reason = t("The daily deal has no undo.")
        case commands.StandIn() | commands.RequestFinish():
            reason = t("In the daily deal you play all three rounds yourself.")
        case commands.Configure() if command.model_fields_set - {"type", "id", "speed"}:
            reason = t("In the daily deal only the speed can be changed.")
        case _:
            return
    raise Refusal("not_allowed", reason)
