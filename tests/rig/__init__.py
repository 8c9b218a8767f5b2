"""Drives the real clients against a scripted model on loopback.

Each client's module has `NAME`, `environment(home)`, `cli(home, project, *args)`, `approve(home, project)`,
`run(home, project, prompt, replies, resume=, fork=, env=)` and the builders `shell`, `write` and `mcp`.
`home` is a throw-away HOME. A reply is the model's text, a builder's result, or a function of the request.
"""
