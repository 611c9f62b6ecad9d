"""Short lessons, each one stacked round against a scripted bot, under any house rules."""

from rummy5000.learn.lessons.course import course, lesson_named
from rummy5000.learn.lessons.lesson import LEARNER, PARTNER_NAME, Lesson
from rummy5000.learn.lessons.teacher import caption, objection

__all__ = ["LEARNER", "PARTNER_NAME", "Lesson", "caption", "course", "lesson_named", "objection"]
