from django.urls import path, re_path

from . import views

urlpatterns = [
    path("<int:lasting_id>/", views.friend, name="friend"),
    path("find/", views.by_username, name="find_friend"),
    path("name/", views.take_a_name, name="friend_name"),
    path("presence/", views.presence, name="presence"),
    path("invitations/<int:invitation_id>/", views.invitation, name="invitation"),
    path("at/<str:code>/", views.at_table, name="friends_at_table"),
    # A chat app may add to a link whatever followed it in the message.
    re_path(
        r"^with/(?P<lasting_id>[0-9]{1,17})-(?P<signature>[0-9A-Za-z]+)/(?:.+)?$", views.by_link, name="friend_link"
    ),
]
