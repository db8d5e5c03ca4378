from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from annotation_site.accounts import views
from annotation_site.accounts.forms import SignInForm
from annotation_site.core.rate_limits import rate_limited

sign_in = LoginView.as_view(
    form_class=SignInForm,
    template_name="ui/form_page.html",
    extra_context={"title": "Sign in", "submit": "Sign in"},
)

urlpatterns = [
    path("sign-in/", rate_limited(sign_in), name="sign-in"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign-out"),
    path("password/", views.change_password, name="change-password"),
    path("join/<str:token>/", views.join, name="join"),
    path("people/", views.people, name="people"),
    path("people/add/", views.add_person, name="add-person"),
    path("people/<int:person_id>/", views.person, name="person"),
    path("people/<int:person_id>/reset/", views.reset_password, name="reset-password"),
    path("people/invite/", views.invite, name="invite"),
    path(
        "people/invitations/<int:invitation_id>/withdraw/",
        views.withdraw_invitation,
        name="withdraw-invitation",
    ),
    path("people/tokens/new/", views.create_token, name="create-token"),
    path("people/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path("activity/", views.activity, name="activity"),
]
