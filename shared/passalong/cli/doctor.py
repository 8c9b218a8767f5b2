"""`passalong doctor`."""

import os
from dataclasses import asdict
from itertools import groupby
from typing import Annotated

import typer

from passalong.cli.output import AsJson, print_json, say
from passalong.clients.kit.finding import Finding, healthy
from passalong.clients.registry import client_named
from passalong.core.home import Home
from passalong.doctor.examine import examine
from passalong.doctor.repair import repair


def doctor(
    recover: Annotated[
        bool, typer.Option("--recover", help="Set a damaged store aside, and save what can be read into a new one.")
    ] = False,
    json: AsJson = False,
) -> None:
    """Check the store and each client for this folder, and name the fix for whatever is wrong.

    Example: passalong doctor --json
    """
    home = Home.find()
    findings = [*(repair(home) if recover else ()), *examine(home, os.getcwd())]
    if json:
        print_json({"healthy": healthy(findings), "items": [asdict(finding) for finding in findings]})
    else:
        _print(findings)
    if not healthy(findings):
        raise typer.Exit(1)


def _print(findings: list[Finding]) -> None:
    for client, group in groupby(findings, lambda finding: finding.client):
        title, found = client_named(client).title if client else "passalong", list(group)
        if [(finding.area, finding.level) for finding in found] == [("connection", "ok")]:
            say(f"{title}: {found[0].message}")
            continue
        say(f"{title}:")
        for finding in found:
            say(f"  {finding.level:<9}{finding.area:<15}{finding.message}")
            if finding.fix:
                say(f"{'':<26}Fix: {finding.fix}")
    levels = [finding.level for finding in findings]
    verdict = f"Problems: {levels.count('problem')}." if "problem" in levels else "Healthy."
    say("", verdict + (f" Warnings: {levels.count('warning')}." if "warning" in levels else ""))
