"""Several profiles of the real Claude Code."""

import pytest

from passalong.clients.connect import disconnect
from tests.doctor.patient import Patient, said
from tests.rig import claude

pytestmark = pytest.mark.real_client


def test_doctor_checks_and_disconnect_cleans_every_profile_that_was_connected(user):
    profiles = [user.home / "work", user.home / "own"]
    for profile, spelling in zip((*profiles, profiles[0]), ("", "", "/"), strict=True):
        profile.mkdir(exist_ok=True)
        (profile / "settings.json").touch()
        patient = Patient(user, claude.environment(user.home) | {"CLAUDE_CONFIG_DIR": f"{profile}{spelling}"})
        patient.connect("claude")
        assert "passalong" in (profile / "settings.json").read_text()
    patient.change("~/own/settings.json", {"disableAllHooks": True})
    findings = patient.examine()
    assert said(findings, "ok").count("The installed hooks") == len(profiles)
    (problem,) = said(findings, "problem").splitlines()
    assert problem.startswith(f"Profile {profiles[1]}: All hooks are disabled")
    assert [report.error for report in disconnect(patient.home, [], machine=patient.machine)] == [""]
    for profile in profiles:
        assert not list(profile.rglob("*passalong*"))
        for path in (profile / "settings.json", *profile.glob("plugins/*.json")):
            assert "passalong" not in path.read_text()
