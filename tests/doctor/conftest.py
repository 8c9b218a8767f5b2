import tempfile

import pytest

from tests.doctor.patient import Patient


@pytest.fixture
def patient(user, monkeypatch):
    patient = Patient(user)
    monkeypatch.setattr(tempfile, "tempdir", str(patient.scratch))
    user.environment["TMPDIR"] = str(patient.scratch)
    yield patient
    assert list(patient.scratch.iterdir()) == []
