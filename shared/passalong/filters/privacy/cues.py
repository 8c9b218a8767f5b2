"""Scraps of words, one of which every privacy command holds. Looking for them is far cheaper than reading."""

_ENGLISH = """mem,remeb,remm,rember,recall,forg,priv,pirv,incog,record,sav,stor,log t,log a,log w,log it,log m,log our
,logg,keep,kept,retain,persist,write th,write it,write any,write what,write down,written,writing,jot,convo,convers
,captur,note,between,confiden,secret,chat,session,thread,know,learn,previous,earlier,prior,past,histor,trace
,books,archiv,discuss,context,hold on,stays,hang on,file it,file this,file away,future,wraps,stash,track,stealth
,last time,later,passalong,pretend,see that,hear that,saw that,caht,fresh,scratch,slate,amnesia,unsee"""
_RUSSIAN = """помн,помин,памят,сохран,запис,забуд,забыт,приват,инкогн,между,секрет,конфиденц,протокол,чат,разговор
,бесед,диалог,переписк,сесси,прошл,знаешь,истори,фиксир,предыдущ,замет,след,хран,логир,контекст,раньше,будущ,закрыт
,тайн,агент,запом"""
_CHINESE = (
    """记,記,存,忘,私,密,无痕,無痕,隐身,之前,以前,过去,历史,回忆,留,你知,对话,聊天,会话,我们之间,先前,以往,没说"""
)
_ASCII_CUES = _ENGLISH.replace("\n", "").split(",")
_CUES = f"{_ENGLISH},{_RUSSIAN},{_CHINESE}".replace("\n", "").split(",")


def has_cue(text: str) -> bool:
    """Whether a text could hold a command at all."""
    return any(map(text.lower().__contains__, _ASCII_CUES if text.isascii() else _CUES))
