"""Several profiles of the real Claude Code."""

import pytest

from passalong.clients.connect import disconnect
from tests.doctor.patient import Patient
from tests.rig import claude

pytestmark = pytest.mark.real_client


def test_disconnect_cleans_every_profile_that_was_connected(user):
    profiles = [user.home / "work", user.home / "own"]
    for profile, spelling in zip((*profiles, profiles[0]), ("", "", "/"), strict=True):
        profile.mkdir(exist_ok=True)
        (profile / "settings.json").touch()
        patient = Patient(user, claude.environment(user.home) | {"CLAUDE_CONFIG_DIR": f"{profile}{spelling}"})
        patient.connect("claude")
        assert "passalong" in (profile / "settings.json").read_text()
    assert [report.error for report in disconnect(patient.home, [], machine=patient.machine)] == [""]
    for profile in profiles:
        assert not list(profile.rglob("*passalong*"))
        for path in (profile / "settings.json", *profile.glob("plugins/*.json")):
            assert "passalong" not in path.read_text()
