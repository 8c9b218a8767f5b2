"""`passalong view`: local pages for seeing and correcting what is remembered."""
