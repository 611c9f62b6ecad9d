import pickle

import pytest
from markupsafe import Markup

from rummy5000 import IllegalMove
from rummy5000.app.pages.templates import environment
from rummy5000.server.requests.language import accepted
from rummy5000.words import ENGLISH, capitalised, language_for, listed, reason_of, t, tn

SPANISH = language_for("es")


def test_lists_and_numbers_follow_the_language():
    message = listed(["Ann", 5120, listed(["a", "b"], "or")])
    assert str(message) == "Ann, 5,120 and a or b"
    assert message.render(SPANISH) == "Ann, 5.120 y a o b"


def test_spanish_changes_its_conjunctions_before_their_own_sound():
    lists = [listed(["Ana", "Inés"]), listed(["Ana", "Hierro"]), listed(["Ana", "Óscar"], "or")]
    assert [each.render(SPANISH) for each in lists] == ["Ana e Inés", "Ana y Hierro", "Ana u Óscar"]
    assert str(lists[0]) == "Ana and Inés"


def test_english_needs_no_catalogue():
    assert [str(tn("{count} pip", "{count} pips", n)) for n in (1, 0)] == ["1 pip", "0 pips"]
    assert str(capitalised(t("{what} lost.", what="the {0} cat"))) == "The {0} cat lost."


def test_an_error_keeps_its_message_across_processes():
    error = pickle.loads(pickle.dumps(IllegalMove("code", listed("ab"))))
    assert (error.args, reason_of(error).render(SPANISH)) == (("a and b",), "a y b")


@pytest.mark.parametrize(
    ("header", "code"),
    [("es-MX,en;q=0.8", "es"), ("en;q=0.2, es;q=0.9", "es"), ("es;q=0,fr", "en"), (";q=x,", "en")],
)
def test_the_browsers_most_wanted_language_is_chosen(header, code):
    assert language_for(*accepted(header)).code == code


def test_a_name_stays_text_in_a_sentence_that_holds_markup():
    template = environment(ENGLISH).from_string(
        '{{ t("{a} & {b} {c}", a=a, b=b, c=listed([a])) }} {{ listed([a]) }}'
    )
    page = template.render(a="<i>", b=Markup("<b>"))
    assert page == "&lt;i&gt; &amp; <b> &lt;i&gt; &lt;i&gt;"
