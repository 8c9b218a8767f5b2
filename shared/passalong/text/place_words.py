"""The words by which a statement limits itself to one branch, package or folder."""

import re

_BRANCH = re.compile(
    r"(?i)\bthis (?:\w+ )?(?:branch|spike|worktree|pr|pull request)\b"
    r"|эт\w+ (?:ветк|бранч)|(?:这个|本|当前|此)分支|esta rama|[ne]est[ae] branch|diese\w (?:branch|zweig)"
    r"|cette branche|このブランチ|이 브랜치"
)
_NAMED_BRANCH = re.compile(
    r"(?i)^\W*(?:(?:while|when|only) )?(?:on|in|for) (?:the )?"
    r"(?:branch `?([\w./-]*\w)|`?([\w./-]+)`? branch|`?(\w+[/-][\w./-]*\w))"
)
_PACKAGE = re.compile(
    r"(?i)\bthis (?:package|pkg|app|service|svc|module|crate|library|lib|workspace|subproject)\b"
    r"|эт\w+ (?:пакет|сервис|модул|приложени)|(?:这个|本|当前|此)(?:包|服务|模块|应用)"
    r"|est[ea] (?:paquete|pacote|servicio|serviço|módulo)|diese\w (?:paket|dienst|service|modul)"
    r"|ce (?:paquet|package|service|module)|この(?:パッケージ|サービス|モジュール)|이 (?:패키지|서비스|모듈)"
)
_FOLDER = re.compile(
    r"(?i)\bthis (?:sub)?(?:folder|directory|dir)\b|эт\w+ (?:папк|каталог|директори)|(?:这个|本|当前|此)(?:目录|文件夹)"
    r"|esta (?:carpeta|pasta)|diese\w (?:ordner|verzeichnis)|ce (?:dossier|répertoire)"
    r"|この(?:フォルダ|ディレクトリ)|이 (?:폴더|디렉[터토]리)"
)
_HERE = re.compile(
    r"(?i)(?<!from )\bhere\b(?!['’]s| (?:is|are|on|and there)\b)|\b(?:здесь|тут|aqu[ií]|hier|ici)\b|这里|ここで|여기"
)
_WHOLE_PROJECT = re.compile(
    r"(?i)\b(?:this|the whole|the entire) (?:repo|repository|monorepo|project|codebase)\b|\beverywhere\b"
    r"|\b(?:all|every) (?:the |our )?(?:package|app|service)s?\b|эт\w+ (?:проект|репо)|(?:这个|本)(?:项目|仓库)"
)
_OPENING_PATH = re.compile(r"(?i)^\W*(?:in|for|under|within|inside|в|для) `?([\w@.-]+(?:/[\w@.-]*\w)*)")
_ON_BRANCH = re.compile(r"(?i)\b(?:on|in|for) this (?:\w+ )?(?:branch|spike|worktree|pr)\b[,:]? ?")
_IN_PACKAGE = re.compile(r"(?i)\b(?:in|for|within) this \w+\b[,:]? ?")


def means_branch(text: str, branch: str) -> bool:
    """Whether a statement says "on this branch", or opens with this branch's name."""
    named = _NAMED_BRANCH.match(text)
    return bool(_BRANCH.search(text) or (named and branch in named.groups()))


def means_package(text: str) -> bool:
    """Whether a statement says "in this package" or the like."""
    return bool(_PACKAGE.search(text))


def means_folder(text: str) -> bool:
    """Whether a statement says "in this folder" or the like."""
    return bool(_FOLDER.search(text))


def means_here(text: str) -> bool:
    """Whether a statement says "here" of a place."""
    return bool(_HERE.search(text))


def means_whole_project(text: str) -> bool:
    """Whether a statement says "in this repo", "in every package" or the like."""
    return bool(_WHOLE_PROJECT.search(text))


def opening_path(text: str) -> str:
    """The word after an opening "In", which may be a folder, as in "In apps/web we use pnpm"."""
    return found[1] if (found := _OPENING_PATH.match(text)) else ""


def without_place(text: str, folder: str) -> str:
    """A statement without "on this branch" and, if it is bound to a folder, without the words that say so."""
    text = _ON_BRANCH.sub("", text)
    if folder and (opening := _OPENING_PATH.match(text)) and opening[1] == folder:
        text = text[opening.end() :].lstrip("`/,: ")
    return _IN_PACKAGE.sub("", text) if folder else text
