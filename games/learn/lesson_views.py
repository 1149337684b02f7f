"""The lessons' pages."""

from random import SystemRandom

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import known_user, user_or_new_guest
from courtpiece_site.core.methods import get_or_post
from games.display.study import study_context
from games.display.wording import worded_for
from games.models import Kind
from games.practice.mode import open_practice
from games.puzzles.shipped import solver_rating
from games.room_base.setup import Setup
from games.rules import DECK

from . import progress
from .course import FIRST_ROUND, LESSONS
from .positions import READER


@never_cache
@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    finished = LESSONS.keys() & progress.finished_by(user)
    context = {
        "lessons": LESSONS.values(),
        "finished": finished,
        "next": progress.next_lesson(finished),
        "solver": solver_rating(user),
    }
    return render(request, "learn/lessons/list.html", context)


@never_cache
@get_or_post
def lesson_step(request: HttpRequest, slug: str, number: int = 1) -> HttpResponse:
    """A POST answers it. Only the right answer to a lesson's last step is stored."""
    lesson = LESSONS.get(slug)
    if lesson is None or not 1 <= number <= len(lesson.steps):
        raise Http404
    step, answer = lesson.steps[number - 1], request.POST.get("action")
    is_right, is_last = answer in step.right, number == len(lesson.steps)
    if is_right and is_last:
        progress.finish(user_or_new_guest(request), {slug})
    following = list(LESSONS.values())[list(LESSONS).index(slug) + 1]
    # The lessons' sentences name the suits plainly.
    with worded_for(get_language(), False):
        context = study_context(step.answered(answer) if answer and is_right else [step.asking()]) | {
            "address": request.path,
            "way_out": reverse("learn"),
            "lesson": lesson,
            "step": step,
            "number": number,
            "is_right": is_right,
            "is_wrong": answer and not is_right,
            "is_last": is_last,
            "onwards": following.url if is_last else reverse("lesson", args=[slug, number + 1]),
        }
        return render(request, "learn/lessons/step.html", context)


@get_or_post
def first_round(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "learn/lessons/first_round.html", {"lesson": FIRST_ROUND})
    deck = " ".join(SystemRandom().sample(DECK, len(DECK)))
    start = {"caller": READER, "decks": [deck], "actions": [], "back": reverse("learn")}
    return redirect(open_practice(user_or_new_guest(request), Kind.LESSON, READER, Setup(level="easy"), start))
