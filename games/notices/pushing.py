"""Sending notices as notifications. They wait in a table, and one task in each worker works through it."""

import json
import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from functools import partial
from html import unescape
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from celery import shared_task
from django.db import transaction
from django.utils import timezone, translation
from django.utils.html import strip_tags

from courtpiece_site.core.languages import direction, in_own_digits, language_tag
from games.live.registry import sweep
from games.live.tasks import left_for_later
from games.live.workers import send_task
from games.models import JobResult, Notice, Push, PushChoices, SiteDetails, Subscription
from games.models.push import PushKind

from . import push_service
from .news import KINDS, headline_of
from .push_service import Answer, Message

log = logging.getLogger(__name__)

KEY_REFUSED = "push"
"""The name of the `JobResult` by which the admin is told."""
AT_ONCE = 10
LEASE = timedelta(minutes=2)
"""A push that a worker took, and never settled, is taken again after this."""
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=30), timedelta(hours=1)
TASK_SECONDS = 5

_sending = threading.Lock()


def queue_pushes(notices: list[Notice]) -> None:
    by_user = {notice.user_id: notice for notice in notices}
    subscribed = Subscription.objects.filter(user__in=by_user).values_list("pk", "user")
    if Push.objects.bulk_create(Push(subscription_id=pk, notice=by_user[user_id]) for pk, user_id in subscribed):
        transaction.on_commit(_call_worker)


@sweep(every=timedelta(seconds=5))
def send_what_is_due(now: datetime) -> None:
    if Push.objects.filter(due_at__lte=now).exists():
        _call_worker()


@sweep(every=timedelta(days=1))
def make_the_key(now: datetime) -> None:
    """So that the first backup has it."""
    push_service.site_key()


_call_worker = partial(send_task, "games.push", "")


@shared_task(name="games.push")
def send_pushes(_nothing: str = "") -> None:
    """However many wait, and however slow the services are, this takes one of a worker's threads."""
    if not _sending.acquire(blocking=False):
        return
    until, more = time.monotonic() + TASK_SECONDS, False
    try:
        with left_for_later(), ThreadPoolExecutor(AT_ONCE, "pushes") as threads:
            while (more := _send_some(threads)) and time.monotonic() < until:
                pass
    finally:
        _sending.release()
    if more:
        _call_worker()


def _send_some(threads: ThreadPoolExecutor) -> bool:
    """Returns False if none was due."""
    now = timezone.now()
    with transaction.atomic():
        due = Push.objects.filter(due_at__lte=now).select_for_update(skip_locked=True).order_by("due_at")
        taken = Push.objects.filter(pk__in=list(due.values_list("pk", flat=True)[:AT_ONCE]))
        if not taken.update(due_at=now + LEASE):
            return False
    pushes = list(taken.select_related("subscription__user", "notice"))
    choices = PushChoices.objects.in_bulk([push.subscription.user_id for push in pushes])
    seen = set(Notice.objects.filter(pk__in=taken.values("notice"), seen_by__isnull=False).values_list("pk", flat=True))
    done, ready = [], []
    for push in pushes:
        send_at = _when_to_send(push, choices.get(push.subscription.user_id) or PushChoices(), now)
        if send_at is None or send_at >= push.notice.expires_at or push.notice_id in seen:
            done.append(push.pk)
        elif send_at > now:
            Push.objects.filter(pk=push.pk).update(due_at=send_at)
        else:
            ready.append(push)
    site_name = SiteDetails.objects.values_list("name", flat=True).first()
    messages = [_message(push, site_name, now) for push in ready]
    send = partial(push_service.send, key=push_service.site_key())
    for push, answer in zip(ready, threads.map(send, [push.subscription for push in ready], messages), strict=True):
        if _is_settled(push, answer):
            done.append(push.pk)
    Push.objects.filter(pk__in=done).delete()
    return True


def _when_to_send(push: Push, choices: PushChoices, now: datetime) -> datetime | None:
    """None for never."""
    subscription, kind = push.subscription, KINDS[push.notice.event].push_kind
    if kind in choices.kinds_off or subscription.user.is_banned:
        return None
    if not push_service.is_push_service(subscription.endpoint):
        return None
    if kind not in PushKind.values or choices.quiet_from is None or choices.quiet_until is None:
        return now
    local = now.astimezone(ZoneInfo(subscription.zone))
    start, end = choices.quiet_from, choices.quiet_until
    is_quiet = start <= local.time() < end if start <= end else not end <= local.time() < start
    ends_on = local.date() + timedelta(days=local.time() >= end)
    return datetime.combine(ends_on, end, local.tzinfo) if is_quiet else now


def _message(push: Push, site_name: str | None, now: datetime) -> Message:
    notice, subscription = push.notice, push.subscription
    topic = notice.topic or notice.event
    with translation.override(subscription.language), timezone.override(subscription.zone):
        words = headline_of(notice).replace("<bdi>", "\u2068").replace("</bdi>", "\u2069")
        shown = {
            "title": site_name or translation.gettext("Court Piece"),
            "body": in_own_digits(unescape(strip_tags(words))),
            "url": notice.link or "/",
            "tag": topic,
            "lang": language_tag(subscription.language),
            "dir": direction(),
        }
    return Message(json.dumps(shown, ensure_ascii=False), topic, notice.expires_at - now)


def _is_settled(push: Push, answer: Answer) -> bool:
    """Acts on the service's answer. Returns False if the push is to be tried again."""
    host = urlsplit(push.subscription.endpoint).hostname
    if answer.status in (0, 406, 429) or answer.status >= 500:
        wait = answer.retry_after or min(FIRST_WAIT * 2 ** min(push.tries, 10), LONGEST_WAIT)
        Push.objects.filter(pk=push.pk).update(due_at=timezone.now() + wait, tries=push.tries + 1)
        return False
    if answer.status in (404, 410):
        Subscription.objects.filter(pk=push.subscription_id).delete()
    elif answer.status in (401, 403):
        log.error("%s refused this site's push key, with status %s.", host, answer.status)
        JobResult.note(KEY_REFUSED, f"{host}: {answer.status}")
    elif answer.status >= 300:
        log.warning("%s would not take a notification, and answered %s.", host, answer.status)
    return True
