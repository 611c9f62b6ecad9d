"""Write the browser's types from the Python ones.

python scripts/client_types.py           bring them up to date
python scripts/client_types.py --check   change nothing, and fail if any are stale
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from rummy5000.protocol.messages import Missed, Outgoing
from rummy5000.protocol.state import State
from rummy5000.scorepad.view import Exchanged

ROOT = Path(__file__).parents[1]
WEB = ROOT / "src/rummy5000/web"
# Each file gets one type under the given name, and every type that it is made of.
FILES: dict[Path, tuple[str, Any]] = {
    WEB / "transport/protocol.d.ts": ("Sent", Outgoing | State | Missed),
    WEB / "pages/scorepad/view.d.ts": ("Exchanged", Exchanged),
}
BANNER = "// Written by scripts/client_types.py. Change the Python types, and run it again."


class UntitledFields(GenerateJsonSchema):
    """A field with a title would become a type of its own."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def typescript(name: str, python_type: Any) -> str:
    adapter = TypeAdapter(python_type, config=ConfigDict(use_attribute_docstrings=True))
    schema = adapter.json_schema(schema_generator=UntitledFields, mode="serialization")
    options = ["--no-additionalProperties", "--style.printWidth=100", f"--bannerComment={BANNER}"]
    options.append("--maxItems=-1")  # or a list with a limit becomes a tuple of every length
    return subprocess.run(
        [ROOT / "node_modules/.bin/json2ts", *options],
        input=json.dumps({**schema, "title": name}),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--check", action="store_true")
    checking = parser.parse_args().check
    for path, (name, python_type) in FILES.items():
        fresh = typescript(name, python_type)
        if not checking:
            path.write_text(fresh, "utf-8")
        elif path.read_text("utf-8") != fresh:
            sys.exit(f"{path.relative_to(ROOT)} is stale. Run scripts/client_types.py.")


if __name__ == "__main__":
    main()
