"""Schemathesis sends what the OpenAPI document allows and what it forbids, and checks each reply."""

import subprocess
import sys

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
    "negative_data_rejection",
    "ignored_auth",
)


def test_the_server_keeps_to_its_openapi_document(server, admin, tmp_path):
    def run(*selection):
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", *selection]
        command += ["--header", f"Authorization: Bearer {admin.token}", "--checks", ",".join(CHECKS)]
        command += ["--phases", "fuzzing", "--seed", "1", "--max-examples", "25", "--no-color"]
        result = subprocess.run(command, cwd=tmp_path, env={}, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr

    ends_the_token = "^/v1/(logout|tokens/.+)$"
    run("--exclude-path-regex", ends_the_token)
    assert admin.get("/v1/me").is_success, "The run lost its token, so it tested little."
    run("--include-path-regex", ends_the_token)
    assert admin.get("/v1/me").status_code == 401
