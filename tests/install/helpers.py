import shlex

AWKWARD = 'Zoë O\'Neil $HOME "дом" `x` 100%'


def snapshot(folder):
    """Everything under a folder, with times, so that even an identical rewrite shows."""
    return {
        path: (path.lstat().st_mtime_ns, path.lstat().st_mode, path.is_file() and path.read_bytes())
        for path in folder.rglob("*")
    }


def program(path, body):
    """Write a shell script."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def recording_interpreter(path, log):
    """An interpreter that appends each hook's payload to a log, one per line."""
    record = f"printf '%s\\n' \"$(cat)\" >> {shlex.quote(str(log))}"
    return program(path, f'case " $* " in *" hook "*) ;; *) exit 1 ;; esac\n{record}\necho {{}}')
