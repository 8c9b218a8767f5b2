"""Reading what people and agents write: secrets, privacy commands, dictation, quotations and relations."""
