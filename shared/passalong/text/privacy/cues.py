"""Scraps of words without which there is no privacy command.

The concepts alone are too broad: they would hear a command in "Не пиши ничего" (write nothing).
An `_` stands for the space before or after a word.
"""

# ruff: noqa: SIM905

_ALONE = """mem remeb remm rember rmbr recall forg priv pirv incog record between_us between_you between_our
    between_me between_the_two confiden secret chat caht convo convers session thread discuss books wraps stealth
    passalong pretend amnesia unsee see_that hear_that saw_that captur retain taking_notes take_notes
    note_taking
    помн помин памят памт забуд забыт приват инкогн между_нами секрет конфиденц протокол чат разговор бесед диалог
    переписк сесси тайн запом запам 记 記 忘 私 密 无痕 無痕 隐身 回忆 你知 对话 聊天 会话 我们之间
    没说 俩知道 你我知道""".split()
# These are everyday words at work, and count only in a sentence that refuses something.
_EVERYDAY = """sav stor _log keep kept persist writ jot note know learn previous earlier prior past histor trace
    archiv context hold_on hang_on file_it file_this file_away future stash track last_time later fresh
    scratch slate сохран запис прошл знаешь истори фиксир предыдущ замет след хран логир контекст раньше будущ агент
    存 之前 以前 过去 历史 留 先前 以往""".split()
_REFUSALS = """_no_ not_ nothing none nobody never n't n’t dont dnt dotn didnt doesnt isnt mustnt shouldnt neednt
    without w/o zero stop quit _off _out_ disab deactiv pause suspend ignor disregard skip avoid refrain aside bypass
    leave exclude omit as_if as_though act_like _не _ни без отключ выключ выруб перестан прекрат хватит приостан
    игнор отбро пропуст запрещ будто 不 别 別 勿 无 没 关 停 禁 忽 抛 跳 撇""".split()


def has_cue(text: str) -> bool:
    """Whether a text could hold a command at all."""
    text = text.lower().replace("-", " ").replace(" ", "_")
    if any(map(text.__contains__, _ALONE)):
        return True
    for sentence in set(text.replace("._", "\n").replace("。", "\n").split("\n")):
        padded = f"_{sentence}_"
        if any(map(padded.__contains__, _EVERYDAY)) and any(map(padded.__contains__, _REFUSALS)):
            return True
    return False
