"""Kakerlaloop on the table: the yard, the beetles, the HEXBUG and the bots."""
